#include "fuzz/readers.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "compile/encoding.h"
#include "editor/code_edit.h"
#include "editor/draft.h"
#include "editor/lines.h"
#include "exercise/cases.h"
#include "exercise/exercise.h"
#include "export/drawingml.h"
#include "export/svg.h"
#include "figure/threads/thread_slide.h"
#include "fuzz/ptx_readers.h"
#include "input/numbers.h"
#include "lesson/course.h"
#include "lesson/slides.h"
#include "lesson/study.h"
#include "program/constants.h"
#include "program/outline.h"
#include "trace/saved_run.h"

// Larger runs are sound but slow, and the fuzzer learns nothing from them.
enum { LARGEST_N_RUN = 32, MOST_FRAMES_DRAWN = 6 };

void require(bool kept, const char *promise) {
  if (kept) return;
  fprintf(stderr, "broken promise: %s\n", promise);
  abort();
}

static bool refused(const Error *error) {
  require(error->kind == ERROR_INPUT && *error->message, "a refusal blames the input, in words");
  return false;
}

static float measure_roughly(const char *text, Font font, float size) {
  (void)font;
  return 0.6F * size * (float)strlen(text);
}

static SlideOptions slide_options(void) {
  return (SlideOptions){
      .width = 1920, .height = 1080, .theme = theme_find(NULL, &(Error){0}), .parts = PART_ALL};
}

static void write_svg(Arena *arena, const Scene *scene) {
  svg_append(&(Text){.arena = arena}, scene, (SvgOptions){.width = 1920, .height = 1080});
}

static bool read_numbers_as(Arena *arena, FileContents file, NumbersFormat format) {
  Numbers numbers, again;
  const char *notice;
  Error error = {0};
  if (!numbers_read(arena, file.bytes, file.size, format, &numbers, &notice, &error))
    return refused(&error);
  const char *clean = numbers_text(arena, &numbers);
  format.column = NULL;
  require(numbers_read(arena, clean, strlen(clean), format, &again, &notice, &error) &&
              text_equal(numbers_text(arena, &again), clean),
          "the clean form reads back the same");
  return true;
}

static bool read_numbers(Arena *arena, FileContents file) {
  static const NumbersFormat FORMATS[] = {{0},
                                          {.table = true},
                                          {.type = VALUE_I32, .column = "2"},
                                          {.type = VALUE_F32, .column = "cm"}};
  bool accepted = false;
  for (int i = 0; i < COUNT_OF(FORMATS); i++) accepted |= read_numbers_as(arena, file, FORMATS[i]);
  return accepted;
}

static bool read_theme(Arena *arena, FileContents file) {
  Error error = {0};
  const Theme *theme = theme_parse(arena, "a.theme", file.bytes, &error);
  if (!theme) return refused(&error);
  require(theme_phase_role(theme, "up-sweep") < COLOR_ROLE_COUNT, "every phase has a role");
  return true;
}

static bool is_quick_run(const RunOptions *options) {
  return options->n <= LARGEST_N_RUN && (int64_t)options->rows * options->cols <= LARGEST_N_RUN;
}

static bool is_quick_lesson(const Lesson *lesson) {
  for (int i = 0; i < lesson->pages.count; i++) {
    const Page *page = &lesson->pages.items[i];
    if (page->exhibit.kind == &EXHIBIT_COST || !is_quick_run(&page->exhibit.options)) return false;
    for (int j = 0; j < page->side_runs.count; j++)
      if (!is_quick_run(&page->side_runs.items[j].options)) return false;
  }
  return lesson->pages.count <= 2;
}

static bool draw_lesson(Arena *arena, const Lesson *lesson) {
  Error error = {0};
  if (!is_quick_lesson(lesson)) return true;
  SlideOptions options = slide_options();
  const LivePage *pages = view_run_lesson(arena, lesson, BACKEND_CPU, NULL, &error);
  if (!pages) return refused(&error);
  const LessonSlides *slides = slides_new(arena, lesson, pages, measure_roughly, &options);
  for (int i = 0, count = slides_count(slides); i < count; i += 1 + count / MOST_FRAMES_DRAWN) {
    const Scene *scene = slides_scene(arena, slides, i, 1);
    write_svg(arena, scene);
    drawingml_slide(arena, scene, scene->width, "");
    slides_notes(arena, slides, i);
  }
  return true;
}

// Each block is stepped as a whole and by its last warp, and drawn along the way.
static void step_threads(Arena *arena, const Trace *trace) {
  SlideOptions options = slide_options();
  for (int i = 0; trace->threads && i < trace->threads->logs.count && i < MOST_FRAMES_DRAWN; i++) {
    const BlockHistory *history = block_history_of(arena, trace, &trace->threads->logs.items[i]);
    ThreadCursor cursor = {.warp = history->warps - 1};
    for (int frame = 0; frame < MOST_FRAMES_DRAWN; frame++) {
      cursor_go_to_moment(history, &cursor,
                          history->moment_count * frame / (MOST_FRAMES_DRAWN - 1));
      cursor.by_warp = frame % 2;
      cursor_step(history, &cursor, STRIDE_OVER, frame % 3 ? GO_FORWARD : GO_BACK);
      thread_slide_of_view(arena, measure_roughly, trace, block_view_at(arena, history, &cursor),
                           NULL, &options);
    }
  }
}

// With no folder, so that it reads no files.
static bool read_lesson(Arena *arena, FileContents file) {
  Error error = {0};
  const Lesson *lesson = lesson_parse_with(arena, "a.md", file, (Attachments){0}, &error);
  return lesson ? draw_lesson(arena, lesson) : refused(&error);
}

static bool read_pack(Arena *arena, FileContents file) {
  Error error = {0};
  const Lesson *lesson = course_unpack(arena, "a.lesson", file, &error);
  return lesson ? draw_lesson(arena, lesson) : refused(&error);
}

static bool read_formula(Arena *arena, FileContents file) {
  const char *problem;
  const Maths *formula = maths_parse(arena, utf8_repaired(arena, file.bytes), &problem);
  require(!formula != !problem, "what is not a formula has a problem, in words");
  if (!formula) return false;
  Scene *scene = scene_new(arena, measure_roughly, 1920, 1080, NO_COLOR);
  maths_plain(arena, formula);
  maths_draw(scene, formula, (Rect){0, 0, INT16_MAX, 0}, (TextStyle){.size = 20});
  drawingml_slide(arena, scene, scene->width, "");
  return true;
}

static bool read_picture(Arena *arena, FileContents file) {
  Error error = {0};
  const PictureFile *picture = picture_read(arena, file, "a.png", &error);
  if (!picture) return refused(&error);
  require(picture->sizes.count && ARRAY_LAST(picture->sizes).width > 0, "a picture has pixels");
  return true;
}

// The header is made to fit, or nearly every change would stop at the checksum.
static bool read_saved_run(Arena *arena, FileContents file) {
  char *bytes = arena_strndup(arena, file.bytes, file.size);
  saved_run_seal(bytes, file.size);
  SavedRuns saved;
  Error error = {0};
  if (!saved_runs_decode(arena, (FileContents){bytes, file.size}, "a.upsweep", &saved, &error))
    return refused(&error);
  const Analysis *runs[MAX_SIDES];
  for (int side = 0; side < saved.count; side++) {
    step_threads(arena, saved.traces[side]);
    runs[side] = analysis_of(arena, saved.traces[side]);
    if (!runs[side]->steps.count) return true;
  }

  // Any change to the file also changes the look.
  unsigned look = 0;
  for (size_t i = 0; i < file.size; i++) look += (unsigned char)file.bytes[i];
  SlideOptions options = slide_options();
  options.figure.view = (FigureView)(look % VIEW_COUNT);
  options.figure.labels = (CellLabels)(look / VIEW_COUNT % LABELS_COUNT);
  options.figure.critical_path = look % 2;
  const Slide *slide = slide_of_runs(arena, measure_roughly, runs, saved.count, &options);
  for (int i = 0, count = slide_frame_count(slide); i < count; i += 1 + count / MOST_FRAMES_DRAWN)
    slide_scene(arena, slide, i, 0.5F);
  write_svg(arena, slide_scene(arena, slide, slide_frame_count(slide) - 1, 1));
  return true;
}

// Nothing is compiled or run.
static bool read_kernel(Arena *arena, FileContents file) {
  Outline outline = outline_read(arena, file.bytes);
  char *text = arena_strdup(arena, file.bytes);
  outline_blank_include(&outline, text, 1);
  constants_write(arena, file.bytes, constants_read(arena, file.bytes));
  if (outline.functions.count) {
    outline_written_block(&outline, outline.functions.items[0].name);
    outline_blank_others(&outline, text, &outline.functions.items[0], 1);
  }
  for (const char *at = file.bytes; *at; at++, text++)
    require(*text == *at || (*text == ' ' && *at != '\n'), "blanking leaves every line in place");
  return outline.functions.count > 0;
}

// A draft's text, as the editor then works on it.
static bool read_draft(Arena *arena, FileContents file) {
  DraftContents draft;
  if (!draft_read(file.bytes, file.size, &draft)) return false;
  const char *text = source_decode(arena, (FileContents){draft.text, strlen(draft.text)});
  if (!text) return false;
  TextEdit edit = {0};
  text_edit_set(&edit, text);
  text_edit_move(&edit, lines_position_at(text, lines_start_of(text, lines_count(text) / 2), 5),
                 false);
  code_matching_bracket(text, edit.caret);
  code_break_line(&edit);
  code_type(&edit, "}");
  text_edit_move(&edit, 0, true);
  code_toggle_comment(&edit);
  code_indent(&edit, -1);
  while (text_edit_travel(&edit, -1)) continue;
  require(text_equal(text_edit_text(&edit), text), "undo gives the text back");
  text_edit_destroy(&edit);
  return true;
}

static bool read_exercise(Arena *arena, FileContents file) {
  Error error = {0};
  Cases cases;
  const Exercise *exercise = exercise_parse(arena, "fuzz.md", file.bytes, file.size, &error);
  if (!exercise || !cases_make(arena, &exercise->setup, 1, &cases, &error)) return refused(&error);
  require(cases.count > 0, "an exercise has a case");
  exercise_terms(arena, exercise);
  for (int i = 0; i < exercise->limits.count; i++)
    if (!limit_allowed(&exercise->limits.items[i], &cases.items->sizes, &(int64_t){0}, &error))
      return refused(&error);
  return true;
}

static bool read_progress(Arena *arena, FileContents file) {
  Study study = {.arena = arena};
  Error error = {0};
  if (study_take(&study, "progress.json", file.bytes, file.size, &error)) return true;
  require(study.records.count == 0, "a refused file adds nothing");
  return refused(&error);
}

const Reader READERS[] = {{"exercise", read_exercise}, {"numbers", read_numbers},
                          {"theme", read_theme},       {"lesson", read_lesson},
                          {"pack", read_pack},         {"formula", read_formula},
                          {"picture", read_picture},   {"saved_run", read_saved_run},
                          {"kernel", read_kernel},     {"ptx", read_ptx},
                          {"dwarf", read_dwarf},       {"draft", read_draft},
                          {"progress", read_progress}, {0}};
