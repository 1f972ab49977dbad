// The table of threads at one line of a run. Slides draw it, and the window also steps through it.
#include "figure/threads/thread_slide.h"
#include "lesson/exhibit.h"

static bool attach_threads(Exhibit *exhibit, Attachments *attachments, Error *error) {
  return !exhibit->run_kind->attach || exhibit->run_kind->attach(exhibit, attachments, error);
}

static bool load_threads(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                         ExhibitResult *result, Error *error) {
  if (!exhibit->run_kind->load(arena, exhibit, backend, progress, result, error)) return false;
  if (result->run_count != 1)
    return error_set(error, ERROR_INPUT,
                     "--line shows the threads of one run, not of a comparison");
  ThreadPasses *passes = ARENA_NEW(arena, ThreadPasses);
  result->data = passes;
  return thread_passes_find(arena, result->runs[0]->trace, &exhibit->look, progress, passes, error);
}

static Scene *draw_threads(Arena *arena, MeasureText measure, const SlideOptions *options,
                           const Exhibit *exhibit, const ExhibitResult *result, bool concealed) {
  (void)concealed;
  const ThreadPasses *passes = result->data;
  SlideOptions own = *options;
  // The code is half of this figure, wherever the page puts other figures' code.
  own.parts = (own.parts | PART_CODE) & ~exhibit->hidden;
  own.figure = exhibit->look;
  return thread_slide_of_pass(arena, measure, passes, passes->first_pass, &own);
}

static const ExhibitKind EXHIBIT_THREADS = {
    .name = "threads", .attach = attach_threads, .load = load_threads, .draw = draw_threads};

bool exhibit_read_threads(Exhibit *exhibit, Error *error) {
  if (!thread_slide_is_wanted(&exhibit->look)) return true;
  if (!exhibit->look.threads.line)
    return error_set(error, ERROR_INPUT, "the table of threads needs a line, as in --line 20");
  if (exhibit->step || exhibit->steps || exhibit->plays || exhibit->lights.count)
    return error_set(error, ERROR_INPUT,
                     "with --line a figure has no steps to choose or light; --pass picks the time");
  exhibit->run_kind = exhibit->kind;
  exhibit->kind = &EXHIBIT_THREADS;
  return true;
}
