// Like a run's slide, it is laid out with a shorter side of 900 and scaled.
#include "figure/threads/thread_slide.h"

#include "base/integers.h"
#include "catalog/watched.h"
#include "figure/legibility.h"
#include "figure/paragraph.h"
#include "figure/threads/thread_code.h"
#include "figure/threads/thread_memory.h"
#include "options/steps.h"

static const float NUMBER = 30, TITLE = 34, CAPTION = 24, SMALL_SHARE = 0.75F;
static const float MARGIN = 36, GAP = 24;
enum { MOST_PASSES = 256, FEWEST_CODE_ROWS = 3, MOST_CODE_ROWS_ABOVE = 7 };

bool thread_slide_is_wanted(const FigureOptions *look) {
  const ThreadChoice *choice = &look->threads;
  return *look->variables || choice->line || choice->pass || choice->launch || choice->block[0] ||
         choice->block[1] || choice->block[2];
}

bool thread_passes_find(Arena *arena, const Trace *run, const FigureOptions *look,
                        Progress *progress, ThreadPasses *passes, Error *error) {
  const ThreadChoice *choice = &look->threads;
  if (!choice->line)
    return error_of_option(error, "line", "the table of threads needs a line, as in --line 20");
  const Trace *watched =
      catalog_watched(arena, run, (ThreadWatch){WATCH_BLOCK, *choice}, progress, error);
  const ThreadLog *log = watched ? block_history_find_log(arena, watched, choice, error) : NULL;
  *passes = (ThreadPasses){.run = run, .first_pass = int_max(choice->pass, 1)};
  if (!log || !block_history_find_line(arena, watched, log, choice, &passes->line, error))
    return false;
  passes->history = block_history_of(arena, watched, log);
  int most = cursor_most_passes(passes->history, passes->line);
  passes->pass_count = choice->pass ? 1 : int_min(most, MOST_PASSES);
  if (most < passes->first_pass)
    return error_of_option(
        error, most ? "pass" : "line", "%s",
        thread_words_absence(arena, passes->history, passes->line, passes->first_pass));
  return block_view_check_names(arena, passes->history, look->variables, error);
}

static Rect cut_top(Rect *rest, float height) {
  rest->y += height;
  rest->height -= height;
  return (Rect){rest->x, rest->y - height, rest->width, height};
}

static Rect cut_bottom(Rect *rest, float height) {
  rest->height -= height;
  return (Rect){rest->x, rect_bottom(*rest), rest->width, height};
}

typedef struct {
  ThreadTable table;
  float memory_height;
  int shown;  // Entries of the table.
} Fitting;

// The arrays give way to the rows, and the threads that do not fit in one band to the arrays.
static Fitting fit(Arena *arena, MeasureText measure, const ThreadPanel *panel, Rect area) {
  float strip = thread_memory_strip_height(panel), gap = panel->size;
  int used = int_max(thread_memory_count_used(panel->view),
                     int_min(panel->view->history->log->arrays.count, 1));
  for (int strips = used;; strips--) {
    Rect rest = area;
    cut_bottom(&rest, strips ? gap + strip * (float)strips : 0);
    ThreadTable table = thread_table_lay_out(arena, panel, measure, rest, -1, 0);
    if (!strips || (table.row_count == table.rows.rows.count && !table.rows.dropped &&
                    table.height <= rest.height + 1))
      return (Fitting){table, strip * (float)strips, table.thread_count * table.row_count + strips};
  }
}

static void draw_table(Scene *scene, const Theme *theme, const Fitting *fitting, Rect area) {
  const ThreadTable *table = &fitting->table;
  thread_table_draw(scene, theme, table);
  area = (Rect){area.x, area.y + table->height + table->panel->size, area.width,
                fitting->memory_height};
  ThreadMemory memory = thread_memory_lay_out(scene->arena, table, scene->measure, area);
  thread_memory_draw(scene, theme, &memory);
}

// The code goes beside the table, unless more of the table fits under a few lines of it.
static void draw_body(Scene *scene, const Theme *theme, ThreadPanel *panel, Rect area,
                      bool has_code) {
  Arena *arena = scene->arena;
  ThreadPanel *small = arena_copy(arena, panel, sizeof *panel);
  small->size = small->least_size;
  float width = thread_code_width(panel, scene->measure, panel->least_size);
  ThreadCode code = thread_code_lay_out(
      arena, panel, scene->measure, (Rect){area.x, area.y, width, area.height}, panel->least_size);
  Rect beside = {area.x + width + GAP, area.y, area.width - width - GAP, area.height}, under = area;
  if (has_code) cut_top(&under, FEWEST_CODE_ROWS * code.row_height + GAP / 2);
  int shown = fit(arena, scene->measure, small, under).shown;
  bool is_beside = has_code && beside.width > width / 2 &&
                   fit(arena, scene->measure, small, beside).shown >= shown;
  Rect own = is_beside ? beside : under;
  Fitting fitting = fit(arena, scene->measure, panel, own);
  if (fitting.shown < fit(arena, scene->measure, small, own).shown)
    fitting = fit(arena, scene->measure, small, own);
  if (has_code && !is_beside) {
    float spare =
        own.height - fitting.table.height - fitting.table.panel->size - fitting.memory_height;
    int more =
        int_clamp((int)(spare / code.row_height), 0, MOST_CODE_ROWS_ABOVE - FEWEST_CODE_ROWS);
    cut_top(&own, code.row_height * (float)more);
    fitting = fit(arena, scene->measure, fitting.table.panel, own);
    code = thread_code_lay_out(
        arena, panel, scene->measure,
        (Rect){area.x, area.y, area.width, code.row_height * (float)(FEWEST_CODE_ROWS + more)},
        code.size);
  }
  thread_code_follow(&code, -1);
  if (has_code) thread_code_draw(scene, theme, &code, 0);
  draw_table(scene, theme, &fitting, own);
}

static void draw_footer(Scene *scene, const Theme *theme, const BlockView *view, Rect area,
                        float size) {
  Arena *arena = scene->arena;
  const BlockHistory *history = view->history;
  TextStyle style = text_style(FONT_MEDIUM, size, theme->text_muted, ALIGN_LEFT);
  Point at = {area.x, text_baseline(rect_center(area).y, size)};
  float room = area.width - size - scene_text(scene, at, "CPU emulation", style);
  if (!view->pass) return;
  SourceLine line = thread_log_site(history->log, view->stop)->line;
  const char *place = arena_printf(
      arena, "%s, pass %d of %s%d", thread_words_line(arena, history, line), view->pass,
      history->log->is_cut ? "at least " : "", cursor_most_passes(history, line));
  style.align = ALIGN_RIGHT;
  scene_text(scene, (Point){rect_right(area), at.y},
             paragraph_shorten(arena, scene->measure, place, style.font, size, room), style);
}

Scene *thread_slide_of_view(Arena *arena, MeasureText measure, const Trace *run,
                            const BlockView *view, const char *caption,
                            const SlideOptions *options) {
  const Theme *theme = options->theme;
  Scene *scene = scene_new(arena, measure, options->width, options->height, theme->background);
  float scale = slide_unit(options), text = options->text_scale > 0 ? options->text_scale : 1;
  float least = text * (options->small_text ? SMALL_SHARE : 1);
  ThreadPanel *panel = ARENA_NEW(arena, ThreadPanel);
  *panel = (ThreadPanel){.view = view,
                         .names = options->figure.variables,
                         .pointed = NOTHING_POINTED,
                         .size = NUMBER * text,
                         .least_size = SLIDE_LEAST_NUMBER * least,
                         .label_size = SLIDE_LEAST_LABEL * least,
                         .is_still = true};
  const ThreadFinding *finding = thread_words_finding(view);
  scene->title = options->title ? options->title : run->run.title;
  scene->description = caption   ? caption
                       : finding ? finding->message
                                 : thread_words_caption(arena, view);
  Rect rest = rect_inset((Rect){0, 0, options->width / scale, options->height / scale},
                         options->unit > 0 ? MARGIN / 3 : MARGIN, MARGIN / 2);
  if (options->parts & PART_TITLE) {
    const char *subtitle = options->title ? ""
                                          : arena_printf(arena, "inside the kernel %s",
                                                         thread_words_block(arena, view->history));
    slide_draw_heading(scene, theme, cut_top(&rest, 1.6F * TITLE * text), scene->title, subtitle,
                       TITLE * text);
    cut_top(&rest, GAP / 2);
  }
  draw_footer(scene, theme, view, cut_bottom(&rest, 1.6F * panel->label_size), panel->label_size);
  if (options->parts & PART_CAPTION) {
    const char *words = paragraph_with_minus_signs(arena, scene->description);
    float height = paragraph_height(measure, words, FONT_MEDIUM, CAPTION * least, rest.width);
    paragraph_draw(scene, cut_bottom(&rest, height), words,
                   text_style(FONT_MEDIUM, CAPTION * least, theme->text, ALIGN_CENTER));
    cut_bottom(&rest, GAP / 2);
  }
  draw_body(scene, theme, panel, rest, options->parts & PART_CODE);
  scene_transform(scene, 0, scale, (Point){0, 0});
  return scene;
}

Scene *thread_slide_of_pass(Arena *arena, MeasureText measure, const ThreadPasses *passes, int pass,
                            const SlideOptions *options) {
  return thread_slide_of_view(arena, measure, passes->run,
                              block_view_at_pass(arena, passes->history, passes->line, pass),
                              steps_caption(options->figure.captions, pass), options);
}
