// Cairo's PDF surface, which embeds the fonts and keeps text selectable. A worksheet is the same
// scene on a sheet of paper, with a second file for its answers.
#include <cairo-pdf.h>
#include <errno.h>
#include <math.h>

#include "base/utf8.h"
#include "export/beamer.h"
#include "paint/paint.h"

// In points. The sheet is A4, and its margins leave room to print on US Letter.
static const float SHEET_LONG = 841.89F, SHEET_SHORT = 595.28F, MARGIN = 36, HEADER = 28;
static const float TEXT_MARGIN = 60;  // In line with the margin that a slide has of its own.

typedef enum { PAGES_SLIDES, PAGES_WORKSHEET, PAGES_KEY } PageKind;

typedef struct {
  FILE *stream;
  int cause;  // The errno of a write that failed.
} Sink;

static cairo_status_t write_bytes(void *data, const unsigned char *bytes, unsigned size) {
  Sink *sink = data;
  if (fwrite(bytes, 1, size, sink->stream) == size) return CAIRO_STATUS_SUCCESS;
  sink->cause = errno;
  return CAIRO_STATUS_WRITE_ERROR;
}

static Point page_size(const ExportJob *job, const Scene *scene, PageKind kind) {
  if (kind == PAGES_SLIDES) return export_job_page_size(job);
  return scene->width >= scene->height ? (Point){SHEET_LONG, SHEET_SHORT}
                                       : (Point){SHEET_SHORT, SHEET_LONG};
}

static void paint_sheet_header(cairo_t *cairo, Arena *arena, Point page, PageKind kind,
                               const char *task) {
  const Color ink = {.visible = true};
  Scene *header = scene_new(arena, fonts_measure, page.x, page.y, NO_COLOR);
  float baseline = MARGIN + HEADER / 2, line_start = page.x - TEXT_MARGIN - 220;
  const char *heading = kind == PAGES_KEY ? "Answer key" : task;
  scene_text(header, (Point){TEXT_MARGIN, baseline}, heading,
             text_style(FONT_BOLD, 12, ink, ALIGN_LEFT));
  if (kind == PAGES_WORKSHEET) {
    scene_text(header, (Point){line_start - 8, baseline}, "Name",
               text_style(FONT_REGULAR, 12, ink, ALIGN_RIGHT));
    scene_line(header, (Point){line_start, baseline + 2},
               (Point){page.x - TEXT_MARGIN, baseline + 2}, stroke_solid(ink, 0.5F));
  }
  paint_scene(cairo, header, 1);
}

// Cairo wants a link's rectangle in the page's own units.
static void add_links(cairo_t *cairo, Arena *arena, const Scene *scene, Point corner,
                      double scale) {
  for (int i = 0; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    if (!shape->text_style.link) continue;
    Rect at = shape->bounds;
    cairo_tag_begin(cairo, CAIRO_TAG_LINK,
                    arena_printf(arena, "uri='%s' rect=[%.0f %.0f %.0f %.0f]",
                                 shape->text_style.link, corner.x + at.x * scale,
                                 corner.y + at.y * scale, at.width * scale, at.height * scale));
    cairo_tag_end(cairo, CAIRO_TAG_LINK);
  }
}

static void paint_page(const ExportJob *job, cairo_t *cairo, Arena *arena, const Scene *scene,
                       PageKind kind) {
  Point page = page_size(job, scene, kind);
  cairo_pdf_surface_set_size(cairo_get_target(cairo), page.x, page.y);
  Rect area = {0, 0, page.x, page.y};
  if (kind != PAGES_SLIDES) {
    paint_sheet_header(cairo, arena, page, kind, job->deck->task);
    area = rect_inset((Rect){0, HEADER, page.x, page.y - HEADER}, MARGIN, MARGIN);
  }
  double scale = fmin((double)area.width / scene->width, (double)area.height / scene->height);
  double left = area.x + (area.width - scene->width * scale) / 2;
  cairo_save(cairo);
  cairo_translate(cairo, left, area.y);
  paint_scene(cairo, scene, scale);
  cairo_restore(cairo);
  add_links(cairo, arena, scene, (Point){(float)left, area.y}, scale);
  cairo_show_page(cairo);
}

// NULL for a frame that gets no page.
static const Scene *scene_of(const ExportJob *job, Arena *arena, int index, PageKind kind) {
  if (kind != PAGES_SLIDES) {
    const Scene *blank = job->deck->blank_frame(job->deck, arena, job->frames[index]).scene;
    if (!blank || kind == PAGES_WORKSHEET) return blank;
  }
  return export_job_frame(job, arena, index, 1).scene;
}

static bool paint_pages(ExportJob *job, cairo_t *cairo, PageKind kind) {
  int done_before = kind == PAGES_KEY ? job->count : 0;
  int total = kind == PAGES_SLIDES ? job->count : 2 * job->count, pages = 0;
  Arena *arena = arena_new();
  bool going = true;
  for (int i = 0; going && i < job->count && !cairo_status(cairo); i++, arena_clear(arena)) {
    const Scene *scene = scene_of(job, arena, i, kind);
    if (scene) {
      paint_page(job, cairo, arena, scene, kind);
      cairo_pdf_surface_add_outline(cairo_get_target(cairo), CAIRO_PDF_OUTLINE_ROOT,
                                    utf8_repaired(arena, scene->title),
                                    arena_printf(arena, "page=%d", ++pages), 0);
    }
    going = export_job_advance(job, done_before + i + 1, total);
  }
  arena_free(arena);
  if (going && !pages)
    return error_set(job->error, ERROR_INPUT, "those steps have no cells to fill in");
  return going;
}

static PendingFile *write_document(ExportJob *job, const char *path, PageKind kind) {
  PendingFile *file = export_job_begin_file(job, path);
  if (!file) return NULL;
  Sink sink = {.stream = file->stream};
  Point page = export_job_page_size(job);
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream(write_bytes, &sink, page.x, page.y);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, job->title);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "upsweep");
  // Cairo leaves out a date that it cannot read, and a date would make each export differ.
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");

  cairo_t *cairo = cairo_create(surface);
  bool painted = paint_pages(job, cairo, kind);
  cairo_status_t status = cairo_status(cairo);
  cairo_destroy(cairo);
  cairo_surface_finish(surface);
  if (!status) status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);

  if (sink.cause)
    export_job_cannot_write(job->error, file, sink.cause);
  else if (status)
    error_set(job->error, ERROR_MACHINE, "cannot draw %s: %s", path,
              cairo_status_to_string(status));
  return painted && !sink.cause && !status ? file : NULL;
}

bool pdf_export(ExportJob *job) {
  const char *path = job->options->path;
  if (!job->options->worksheet) {
    PendingFile *pages = write_document(job, path, PAGES_SLIDES);
    return pages && (!job->options->beamer || beamer_export(job, pages));
  }
  if (!job->deck->blank_frame)
    return error_set(job->error, ERROR_INPUT, "--worksheet needs a figure with cells to fill in");
  return write_document(job, path, PAGES_WORKSHEET) &&
         write_document(job, export_job_companion(job), PAGES_KEY);
}
