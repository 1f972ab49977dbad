// One page that needs no network: an inline SVG for each step, between the two halves of the viewer
// in assets/export. Users' text goes only into markup, never into the script.
#include "export/export_job.h"
#include "export/markup.h"
#include "export/svg.h"
#include "figure/pace.h"

static const char *page_start(const ExportJob *job, Arena *arena, const Scene *scene) {
  return markup_template(arena, "page-start.html",
                         VALUES("title", markup_escaped(arena, job->title), "class",
                                job->options->notes ? "with-notes" : "", "paper",
                                markup_color(arena, scene->background), "ink",
                                markup_color(arena, markup_ink_on(scene->background))));
}

static const char *section_of(const ExportJob *job, Arena *arena, int index,
                              PictureArray *pictures) {
  Frame frame = export_job_frame(job, arena, index, 1);
  Text html = {.arena = arena};
  if (index == 0) text_append(&html, page_start(job, arena, frame.scene));
  text_printf(&html, "<section data-step=\"%d\" data-notes=\"%s\">\n", export_job_step(job, index),
              markup_escaped(arena, frame.notes));
  svg_append(&html, frame.scene,
             (SvgOptions){job->width, job->height, index, .fit_text = true, .defined = pictures,
                          .page_arena = job->arena});
  text_append(&html, "</section>\n");
  if (index == job->count - 1)
    text_append(&html,
                markup_template(
                    arena, "page-end.html",
                    VALUES("seconds", arena_printf(arena, "%g", TRAVEL_SECONDS + REST_SECONDS))));
  return text_string(&html);
}

bool html_export(ExportJob *job) {
  PendingFile *file = export_job_begin_file(job, job->options->path);
  Arena *arena = arena_new();
  PictureArray pictures = {0};
  bool going = file != NULL;
  for (int i = 0; going && i < job->count; i++, arena_clear(arena))
    going = export_job_advance(job, i, job->count) &&
            export_job_put(file, section_of(job, arena, i, &pictures), job->error);
  arena_free(arena);
  return going;
}
