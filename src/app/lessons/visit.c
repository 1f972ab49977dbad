#include "app/lessons/visit.h"

#include "app/stage/wording.h"
#include "app/ui/overlays.h"
#include "base/text.h"
#include "input/numbers.h"
#include "lesson/another.h"
#include "paint/fonts.h"

// Most pages run in a moment, and waiting for that spares a blank frame.
static const double BRIEF_WAIT = 0.04;

typedef struct {
  LivePage live;  // First, so that the job's data is a LivePage.
  Page page;
  Backend backend;
} Loading;

static bool load(Arena *arena, void *data, Progress *progress, Error *error) {
  Loading *loading = data;
  return view_run_page(arena, &loading->page, loading->backend, progress, &loading->live, error);
}

// `page` may point into `arena`, which the job takes over.
static void start_loading(Visit *visit, Arena *arena, const Page *page) {
  Loading *loading = ARENA_NEW(arena, Loading);
  *loading = (Loading){.page = *page, .backend = visit->backend};
  job_free(visit->loading);
  visit->loading = job_start(arena, load, loading);
  job_wait(visit->loading, BRIEF_WAIT);
}

void visit_close(Visit *visit) {
  job_free(visit->loading);
  stage_destroy(&visit->stage);
  job_free(visit->varied);
  job_free(visit->own);
  arena_free(visit->arena);
  text_edit_destroy(&visit->typed);
  for (int i = 0; i < VISIT_MOST_SIZES; i++) text_edit_destroy(&visit->sizes[i]);
  *visit = (Visit){0};
}

void visit_open(Visit *visit, const Lesson *lesson, int page, Backend backend) {
  visit_close(visit);
  visit->lesson = lesson;
  visit->page = &lesson->pages.items[page];
  visit->backend = backend;
  start_loading(visit, arena_new(), visit->page);
}

const LivePage *visit_live(const Visit *visit) {
  return visit->varied ? job_data(visit->varied) : visit->own ? job_data(visit->own) : NULL;
}

Stage *visit_stage(Visit *visit) {
  return visit->own && !visit->page->exhibit.kind->draw ? &visit->stage : NULL;
}

bool visit_is_asking(const Visit *visit) {
  return visit->view && visit->page->question.kind && !visit->verdict;
}

Prose visit_explanation(const Visit *visit) {
  bool left_behind = visit->place == VISIT_PRACTICE ||
                     (visit->place == VISIT_AWAY && visit->page->exhibit.fixed_text);
  return left_behind ? (Prose){0} : visit->page->question.explanation;
}

Scene *visit_scene(Arena *arena, const Visit *visit, const SlideOptions *options) {
  const LivePage *live = visit_live(visit);
  const Exhibit *exhibit = &live->page->exhibit;
  bool concealed = visit_is_asking(visit) && visit->page->question.kind == QUESTION_BEST;
  return exhibit->kind->draw(arena, fonts_measure, options, exhibit, &live->runs.exhibit,
                             concealed);
}

static void set_marks(Visit *visit) {
  MarkArray marks = {0};
  if (visit->view && visit->place != VISIT_ASKED)
    marks = view_marks(visit->arena, visit->view, &visit->answer, visit->verdict);
  FigureOptions *figures[] = {&visit->stage.figure, &visit->stage.panes[0].figure};
  for (int i = 0; i < COUNT_OF(figures); i++) {
    figures[i]->marks = marks.items;
    figures[i]->mark_count = marks.count;
  }
}

// Holds back whatever an open question needs held back, or lets go of it.
static void dress_stage(Visit *visit) {
  Stage *stage = &visit->stage;
  if (!stage->shown) return;
  RunSet *runs = arena_copy(visit->arena, job_data(stage->shown), sizeof(RunSet));
  const Quiz *quiz = visit_is_asking(visit) ? &visit->view->quiz : NULL;
  if (quiz) runs->analyses[0] = quiz_disguise(visit->arena, quiz, runs->analyses[0]);
  stage_substitute(stage, runs);
  stage->hidden = visit->page->exhibit.hidden | (quiz ? quiz->hidden : 0);
  Playback *playback = &stage->playback;
  playback->withheld = quiz && quiz->last_frame >= 0 ? playback->count - 1 - quiz->last_frame : 0;
  playback_jump(playback, playback->frame);
  set_marks(visit);
}

static void begin_showing(Visit *visit) {
  arena_free(visit->arena);
  visit->arena = arena_new();
  visit->answer = (Answer){.choice = -1};
  visit->verdict = NULL;
  visit->revealed = false;
  visit->complaint.kind = ERROR_NONE;
  text_edit_set(&visit->typed, "");
}

// The text's values come from `text_view`, and the question's from the view on show.
static void choose_values(Visit *visit, const PageView *text_view) {
  const Page *page = visit->page;
  visit->values = ARENA_ARRAY(visit->arena, const char *, page->values.count);
  for (int i = 0; i < page->values.count; i++)
    visit->values[i] =
        (page->values.items[i].in_question && visit->view ? visit->view : text_view)->values[i];
}

// Everything about some runs but the values that they were given, and those too if asked.
static const char *describe_runs(Arena *arena, const ExhibitResult *result, RunOptions options,
                                 bool with_values) {
  options.input = options.with = (NumbersSource){0};
  options.n = 0;
  options.has_seed = false;
  options.backend = BACKEND_AUTO;
  Text text = {.arena = arena};
  text_append(&text, run_options_flags(arena, &options));
  for (int i = 0; i < MAX_SIDES && result->runs[i]; i++) {
    const Trace *trace = result->runs[i]->trace;
    // On a GPU, two runs of such a kernel may take different steps on one input.
    const Algorithm *algorithm = catalog_find(trace->run.algorithm, &(Error){0});
    bool varies = !trace->recorded && algorithm->schedule_dependent;
    text_printf(&text, " %s %d %d %d %d %d", trace->run.algorithm, trace->run.type,
                trace->input.count, trace->input.rows, trace->with.count,
                varies ? 0 : result->runs[i]->steps.count);
    if (with_values)
      text_printf(&text, " %s;%s", numbers_text(arena, &trace->input),
                  numbers_text(arena, &trace->with));
  }
  return text_string(&text);
}

static bool resembles(Visit *visit, const ExhibitResult *shown, const LivePage *live,
                      bool with_values) {
  RunOptions options = request_options(&visit->stage.runs->request);
  return text_equal(
      describe_runs(visit->arena, shown, options, with_values),
      describe_runs(visit->arena, &live->runs.exhibit, live->page->exhibit.options, with_values));
}

static void follow_stage(void *owner) {
  Visit *visit = owner;
  const LivePage *own = job_data(visit->own), *live = visit_live(visit);
  const RunSet *shown = visit->stage.runs;
  bool is_first = visit->awaits_stage;
  visit->awaits_stage = false;
  // The verdict stays beside the run that it is about.
  if (is_first && visit->place == VISIT_ASKED) {
    dress_stage(visit);
    return;
  }
  begin_showing(visit);
  PageRuns runs = {{{shown->analyses[0], shown->analyses[1]}, .run_count = shown->side_count},
                   live->runs.side_runs};
  PageView *view = ARENA_NEW(visit->arena, PageView);
  const Question *question = &visit->page->question;
  bool alike = resembles(visit, &runs.exhibit, live, false);
  // These questions can be put whatever the figure's size.
  bool may_ask = alike || question->kind == QUESTION_PATTERN || question->asked.is_side_run;
  visit->view =
      may_ask && view_make(visit->arena, live->page, &runs, view, &(Error){0}) ? view : NULL;
  bool follows = visit->view && !visit->page->exhibit.fixed_text &&
                 resembles(visit, &runs.exhibit, own, false);
  bool home = resembles(visit, &runs.exhibit, own, true);
  visit->place = home ? VISIT_HOME : follows ? VISIT_FOLLOWED : VISIT_AWAY;
  choose_values(visit, visit->view && visit->place != VISIT_AWAY ? view : &own->view);
  if (live->page->title != own->page->title) visit->place = VISIT_PRACTICE;
  if (is_first && visit->view)
    playback_jump(&visit->stage.playback,
                  visit->opens_at_end ? view->final_frame : view->first_frame);
  visit->opens_at_end = false;
  dress_stage(visit);
}

static void show_on_stage(Visit *visit, Ui *ui, const LivePage *live) {
  const Exhibit *exhibit = &live->page->exhibit;
  Stage *stage = &visit->stage;
  stage_destroy(stage);
  *stage = (Stage){
      .figure = exhibit->look, .is_in_lesson = true, .on_run = follow_stage, .owner = visit};
  RunRequest request = {.side_count = exhibit->algorithm_count,
                        .algorithms = {exhibit->algorithms[0], exhibit->algorithms[1]},
                        .recording = exhibit->recording};
  if (!exhibit->recording) request.options = exhibit_options(exhibit, 0, visit->backend);
  visit->awaits_stage = true;
  stage_show(stage, &request, live->view.first_frame);
  stage_update(stage, ui);
  job_wait(stage->running, BRIEF_WAIT);
}

static void show_live_page(Visit *visit, Ui *ui) {
  const LivePage *own = job_data(visit->own), *live = visit_live(visit);
  bool on_stage = visit_stage(visit) != NULL;
  visit->place = VISIT_HOME;
  // The stage lets go of the arena first.
  if (on_stage) show_on_stage(visit, ui, live);
  begin_showing(visit);
  visit->view = on_stage ? NULL : &live->view;
  bool same_figure =
      live->page->exhibit.words.settings.items == own->page->exhibit.words.settings.items;
  visit->place = same_figure ? VISIT_HOME : VISIT_AWAY;
  if (live->page->title != own->page->title) visit->place = VISIT_PRACTICE;
  choose_values(visit, &own->view);
  visit->fault.kind = ERROR_NONE;
}

void visit_update(Visit *visit, Ui *ui) {
  // With no figure yet, the fault takes the figure's place.
  if (visit->own && visit->fault.kind) {
    ui_notify_fault(ui, wording_without_flags(ui->arena, visit->fault.message));
    visit->fault.kind = ERROR_NONE;
  }
  Job *job = visit->loading;
  if (!job || !job_done(job)) return;
  visit->loading = NULL;
  if (job_error(job)) {
    visit->fault = *job_error(job);
    if (!visit->own) lesson_blame(visit->lesson, &visit->fault);
    job_free(job);
    ui_wake_in(ui, 0);
    return;
  }
  ui_withdraw_notice(ui, wording_without_flags(ui->arena, visit->fault.message));
  Job *earlier = visit->varied;
  *(visit->own ? &visit->varied : &visit->own) = job;
  show_live_page(visit, ui);
  job_free(earlier);
}

void visit_return(Visit *visit) {
  if (visit->own) start_loading(visit, arena_new(), visit->page);
}

void visit_ask_another(Visit *visit) {
  const LivePage *own = job_data(visit->own);
  Arena *arena = arena_new();
  Page page;
  if (another_page(arena, visit->page, &own->runs, ++visit->round, &page, &visit->fault))
    start_loading(visit, arena, &page);
  else
    arena_free(arena);
}

void visit_resize(Visit *visit, const char *const *flags, const char *const *values) {
  Arena *arena = arena_new();
  Page page = *visit->page;
  Words words = visit_live(visit)->page->exhibit.words;
  for (int i = 0; i < VISIT_MOST_SIZES; i++)
    if (values[i]) words = words_with(arena, &words, flags[i], values[i]);
  if (exhibit_read(arena, words, &page.exhibit, &visit->fault))
    start_loading(visit, arena, &page);
  else
    arena_free(arena);
}

void visit_pick(Visit *visit, Spot spot) {
  quiz_toggle(visit->arena, &visit->view->quiz, &visit->answer, spot);
  visit->complaint.kind = ERROR_NONE;
  visit->stage.panes[0].figure.selected = (Spot){0};
  set_marks(visit);
}

static void show_asked_run(Visit *visit) {
  const Analysis *run = visit->view->quiz.side_run;
  RunOptions options = page_asked_options(visit_live(visit)->page, visit->backend);
  RunRequest request;
  if (!request_from_options(&options, 1, &request, &visit->fault)) return;
  visit->place = VISIT_ASKED;
  visit->awaits_stage = true;
  visit->stage.figure = (FigureOptions){0};
  stage_show(&visit->stage, &request, run->steps.count - 1);
}

static void judge(Visit *visit, double now) {
  const Quiz *quiz = &visit->view->quiz;
  Verdict *verdict = ARENA_NEW(visit->arena, Verdict);
  visit->complaint.kind = ERROR_NONE;
  if (!quiz_check(visit->arena, quiz, &visit->answer, verdict, &visit->complaint)) return;
  visit->verdict = verdict;
  dress_stage(visit);
  if (quiz->side_run && visit_stage(visit)) show_asked_run(visit);
  if (quiz->answer_frame < 0) return;
  Playback *playback = &visit->stage.playback;
  bool is_next = quiz->answer_frame == playback->frame + 1;
  if (is_next)
    playback_forward(playback, now);
  else
    playback_jump(playback, quiz->answer_frame);
  if (!verdict->right || visit->revealed) visit->stage.panes[0].figure.selected = verdict->selected;
}

void visit_check(Visit *visit, double now) {
  visit->answer.typed = arena_strdup(visit->arena, text_edit_text(&visit->typed));
  judge(visit, now);
}

void visit_reveal(Visit *visit, double now) {
  visit->answer = quiz_right_answer(visit->arena, &visit->view->quiz);
  visit->revealed = true;
  judge(visit, now);
}
