#include "app/lessons/page_state.h"

#include <string.h>
#include "app/stage/wording.h"
#include "app/ui/overlays.h"
#include "base/text.h"
#include "input/numbers.h"
#include "lesson/another.h"
#include "paint/fonts.h"

// Most pages run in a moment, and holding the last frame that long spares a blank frame.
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
static void start_loading(PageState *state, Arena *arena, const Page *page) {
  Loading *loading = ARENA_NEW(arena, Loading);
  *loading = (Loading){.page = *page, .backend = state->backend};
  job_free(state->loading);
  state->loading = job_start(arena, load, loading);
  job_expect(state->loading, BRIEF_WAIT);
}

void page_state_close(PageState *state) {
  job_free(state->loading);
  stage_destroy(&state->stage);
  job_free(state->varied);
  job_free(state->own);
  arena_free(state->arena);
  text_edit_destroy(&state->typed);
  for (int i = 0; i < PAGE_MOST_SIZES; i++) text_edit_destroy(&state->sizes[i]);
  *state = (PageState){0};
}

void page_state_open(PageState *state, const Lesson *lesson, int page, Backend backend) {
  page_state_close(state);
  state->lesson = lesson;
  state->page = &lesson->pages.items[page];
  state->backend = backend;
  start_loading(state, arena_new(), state->page);
}

const LivePage *page_state_live(const PageState *state) {
  return state->varied ? job_data(state->varied) : state->own ? job_data(state->own) : NULL;
}

Stage *page_state_stage(PageState *state) {
  return state->own && exhibit_has_steps(&state->page->exhibit) ? &state->stage : NULL;
}

bool page_state_is_asking(const PageState *state) {
  return state->view && state->page->question.kind && !state->verdict;
}

// The author's words are for the page's own figure, and for any that its text follows.
static bool is_left_behind(const PageState *state) {
  return state->place == PAGE_PRACTICE ||
         (state->place == PAGE_AWAY && state->page->exhibit.fixed_text);
}

Prose page_state_explanation(const PageState *state) {
  return is_left_behind(state) ? (Prose){0} : state->page->question.explanation;
}

Scene *page_state_scene(Arena *arena, const PageState *state, const SlideOptions *options) {
  const LivePage *live = page_state_live(state);
  const Exhibit *exhibit = &live->page->exhibit;
  bool concealed = page_state_is_asking(state) && state->page->question.kind == QUESTION_BEST;
  return exhibit->kind->draw(arena, fonts_measure, options, exhibit, &live->runs.exhibit,
                             concealed);
}

static void set_marks(PageState *state) {
  MarkArray marks = {0};
  if (state->view && state->place != PAGE_ASKED)
    marks = view_marks(state->arena, state->view, &state->answer, state->verdict);
  FigureOptions *figures[] = {&state->stage.figure, &state->stage.panes[0].figure};
  for (int i = 0; i < COUNT_OF(figures); i++) {
    figures[i]->marks = marks.items;
    figures[i]->mark_count = marks.count;
  }
}

// Holds back whatever an open question needs held back, or lets go of it.
static void dress_stage(PageState *state) {
  Stage *stage = &state->stage;
  if (!stage->shown) return;
  RunSet *runs = arena_copy(state->arena, job_data(stage->shown), sizeof(RunSet));
  const Quiz *quiz = page_state_is_asking(state) ? &state->view->quiz : NULL;
  if (quiz) runs->analyses[0] = quiz_disguise(state->arena, quiz, runs->analyses[0]);
  stage_substitute(stage, runs);
  stage->hidden = state->page->exhibit.hidden | (quiz ? quiz->hidden : 0);
  stage->hides_outcome = quiz && quiz->analysis;
  Playback *playback = &stage->playback;
  playback->withheld = quiz && quiz->last_frame >= 0 ? playback->count - 1 - quiz->last_frame : 0;
  playback_jump(playback, playback->frame);
  set_marks(state);
}

static void begin_showing(PageState *state) {
  arena_free(state->arena);
  state->arena = arena_new();
  state->answer = (Answer){.choice = -1};
  state->verdict = NULL;
  state->missed = NULL;
  state->revealed = state->recalled = false;
  state->complaint.kind = ERROR_NONE;
  text_edit_set(&state->typed, "");
}

static void recall_answer(PageState *state) {
  if (!page_state_is_asking(state) || !state->answered || state->asks_again) return;
  Verdict *verdict = ARENA_NEW(state->arena, Verdict);
  *verdict = (Verdict){.right = true, .message = state->view->quiz.summary};
  state->verdict = verdict;
  state->revealed = state->recalled = true;
}

// The text's values come from `text_view`, and the question's from the view on show.
static void choose_values(PageState *state, const PageView *text_view) {
  const Page *page = state->page;
  state->values = ARENA_ARRAY(state->arena, const char *, page->values.count);
  for (int i = 0; i < page->values.count; i++)
    state->values[i] =
        (page->values.items[i].in_question && state->view ? state->view : text_view)->values[i];
}

// Everything about some runs but the values that they were given, and those too if asked.
static const char *describe_runs(Arena *arena, const ExhibitResult *result, RunOptions options,
                                 bool with_values) {
  options.input = options.with = (NumbersSource){0};
  options.n = 0;
  options.has_seed = false;
  options.backend = BACKEND_AUTO;
  Text text = {.arena = arena};
  text_append(&text, options_flags(arena, OPTIONS(&options)));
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

static bool resembles(PageState *state, const ExhibitResult *shown, const LivePage *live,
                      bool with_values) {
  RunOptions options = request_options(&state->stage.runs->request);
  return text_equal(
      describe_runs(state->arena, shown, options, with_values),
      describe_runs(state->arena, &live->runs.exhibit, live->page->exhibit.options, with_values));
}

static void follow_stage(void *owner) {
  PageState *state = owner;
  const LivePage *own = job_data(state->own), *live = page_state_live(state);
  const RunSet *shown = state->stage.runs;
  bool is_first = state->awaits_stage;
  state->awaits_stage = false;
  // The verdict stays beside the run that it is about.
  if (is_first && state->place == PAGE_ASKED) {
    dress_stage(state);
    return;
  }
  begin_showing(state);
  PageRuns runs = {{.run_count = shown->side_count}, live->runs.side_runs};
  memcpy(runs.exhibit.runs, shown->analyses, sizeof shown->analyses);
  PageView *view = ARENA_NEW(state->arena, PageView);
  const Question *question = &state->page->question;
  bool alike = resembles(state, &runs.exhibit, live, false);
  // These questions can be put whatever the figure's size.
  bool may_ask = alike || question->kind == QUESTION_PATTERN || question->asked.is_side_run;
  state->view =
      may_ask && view_make(state->arena, live->page, &runs, view, &(Error){0}) ? view : NULL;
  bool follows = state->view && !state->page->exhibit.fixed_text &&
                 resembles(state, &runs.exhibit, own, false);
  bool home = resembles(state, &runs.exhibit, own, true);
  state->place = home ? PAGE_HOME : follows ? PAGE_FOLLOWED : PAGE_AWAY;
  choose_values(state, state->view && state->place != PAGE_AWAY ? view : &own->view);
  if (live->page->title != own->page->title) state->place = PAGE_PRACTICE;
  recall_answer(state);
  if (is_first && state->view)
    playback_jump(&state->stage.playback, state->recalled && view->quiz.answer_frame >= 0
                                              ? view->quiz.answer_frame
                                          : state->opens_at_end ? view->final_frame
                                                                : view->first_frame);
  if (state->linked_step) playback_jump(&state->stage.playback, state->linked_step - 1);
  state->linked_step = 0;
  state->opens_at_end = false;
  dress_stage(state);
}

static void show_on_stage(PageState *state, Ui *ui, const LivePage *live) {
  const Exhibit *exhibit = &live->page->exhibit;
  Stage *stage = &state->stage;
  stage_destroy(stage);
  *stage = (Stage){
      .figure = exhibit->look, .is_in_lesson = true, .on_run = follow_stage, .owner = state};
  RunRequest request = {.side_count = exhibit->algorithm_count, .recording = exhibit->recording};
  memcpy(request.algorithms, exhibit->algorithms, sizeof request.algorithms);
  // The author's captions are of the page's own numbers.
  if (live != job_data(state->own) || state->linked_options)
    stage->figure.captions = (NameArray){0};
  if (state->linked_options)
    request.options = exhibit_on_backend(*state->linked_options, state->backend);
  else if (!exhibit->recording)
    request.options = exhibit_options(exhibit, 0, state->backend);
  state->linked_options = NULL;
  state->awaits_stage = true;
  stage_show(stage, &request, live->view.first_frame);
  stage_update(stage, ui);
  job_expect(stage->running, BRIEF_WAIT);
}

static void show_live_page(PageState *state, Ui *ui) {
  const LivePage *own = job_data(state->own), *live = page_state_live(state);
  bool on_stage = page_state_stage(state) != NULL;
  state->place = PAGE_HOME;
  // The stage lets go of the arena first.
  if (on_stage) show_on_stage(state, ui, live);
  begin_showing(state);
  state->view = on_stage ? NULL : &live->view;
  bool same_figure =
      live->page->exhibit.words.settings.items == own->page->exhibit.words.settings.items;
  state->place = same_figure ? PAGE_HOME : PAGE_AWAY;
  if (live->page->title != own->page->title) state->place = PAGE_PRACTICE;
  choose_values(state, &own->view);
  recall_answer(state);
  state->fault.kind = ERROR_NONE;
}

void page_state_update(PageState *state, Ui *ui) {
  // With no figure yet, the fault takes the figure's place.
  if (state->own && state->fault.kind) {
    ui_notify_fault(ui, wording_without_flags(ui->arena, state->fault.message));
    state->fault.kind = ERROR_NONE;
  }
  Job *job = state->loading;
  if (!job || !job_done(job)) return;
  state->loading = NULL;
  if (job_error(job)) {
    state->fault = *job_error(job);
    if (!state->own) lesson_blame(state->lesson, &state->fault);
    job_free(job);
    ui_wake_in(ui, 0);
    return;
  }
  ui_withdraw_notice(ui, wording_without_flags(ui->arena, state->fault.message));
  Job *earlier = state->varied;
  *(state->own ? &state->varied : &state->own) = job;
  show_live_page(state, ui);
  job_free(earlier);
}

void page_state_append_flags(Text *command, const PageState *state) {
  const Stage *stage = &state->stage;
  if (!stage->runs || state->awaits_stage || state->place == PAGE_ASKED) return;
  bool is_home = state->place == PAGE_HOME;
  if (!is_home && exhibit_takes_run_options(&state->page->exhibit)) {
    RunOptions options = request_options(&stage->runs->request);
    options.backend = BACKEND_AUTO;
    options_append_flags(command, OPTIONS(&options));
  }
  if (!is_home || !state->view || stage->playback.frame != state->view->first_frame)
    text_printf(command, " --step %d", stage->playback.frame);
}

void page_state_return(PageState *state) {
  state->asks_again = false;
  if (state->own) start_loading(state, arena_new(), state->page);
}

void page_state_ask_another(PageState *state) {
  const LivePage *own = job_data(state->own);
  Arena *arena = arena_new();
  Page page;
  state->asks_again = true;
  if (another_page(arena, state->page, &own->runs, ++state->round, &page, &state->fault))
    start_loading(state, arena, &page);
  else
    arena_free(arena);
}

void page_state_resize(PageState *state, const char *const *flags, const char *const *values) {
  Arena *arena = arena_new();
  Page page = *state->page;
  Words words = page_state_live(state)->page->exhibit.words;
  for (int i = 0; i < PAGE_MOST_SIZES; i++)
    if (values[i]) words = words_with(arena, &words, flags[i], values[i]);
  if (exhibit_read(arena, words, &page.exhibit, &state->fault))
    start_loading(state, arena, &page);
  else
    arena_free(arena);
}

void page_state_pick(PageState *state, Spot spot) {
  quiz_toggle(state->arena, &state->view->quiz, &state->answer, spot);
  state->complaint.kind = ERROR_NONE;
  state->stage.panes[0].figure.selected = (Spot){0};
  set_marks(state);
}

static void show_asked_run(PageState *state) {
  const Analysis *run = state->view->quiz.side_run;
  RunOptions options = page_asked_options(page_state_live(state)->page, state->backend);
  RunRequest request;
  if (!request_from_options(&options, 1, &request, &state->fault)) return;
  state->place = PAGE_ASKED;
  state->awaits_stage = true;
  state->stage.figure = (FigureOptions){0};
  stage_show(&state->stage, &request, run->steps.count - 1);
}

// So that a second press of Enter does not use up the second try.
static bool repeats_miss(const PageState *state) {
  const Quiz *quiz = &state->view->quiz;
  const Answer *missed = state->missed, *answer = &state->answer;
  if (!missed) return false;
  if (quiz->form == ANSWER_CHOICE) return missed->choice == answer->choice;
  if (quiz->form == ANSWER_NUMBERS)
    return quiz_answer_is(state->arena, quiz, answer, missed->typed);
  int same = 0;
  for (int i = 0; i < answer->picked.count; i++)
    for (int j = 0; j < missed->picked.count; j++)
      same += quiz_same_place(quiz->analysis, answer->picked.items[i], missed->picked.items[j]);
  return same == answer->picked.count && same == missed->picked.count;
}

static void give_hint(PageState *state) {
  Answer *missed = arena_copy(state->arena, &state->answer, sizeof *missed);
  if (missed->picked.count)
    missed->picked.items =
        arena_copy(state->arena, missed->picked.items, sizeof(Spot) * (size_t)missed->picked.count);
  state->missed = missed;
  state->hint = hint_for(state->arena, state->page, state->values, &state->view->quiz, missed,
                         !is_left_behind(state));
}

static void judge(PageState *state, double now) {
  const Quiz *quiz = &state->view->quiz;
  Verdict *verdict = ARENA_NEW(state->arena, Verdict);
  state->complaint.kind = ERROR_NONE;
  if (!quiz_check(state->arena, quiz, &state->answer, verdict, &state->complaint)) return;
  if (!verdict->right && repeats_miss(state)) {
    error_set(&state->complaint, ERROR_INPUT, "that was your first try");
    return;
  }
  if (!verdict->right && !state->missed) {
    give_hint(state);
    return;
  }
  state->verdict = verdict;
  state->answered = true;
  state->asks_again = false;
  dress_stage(state);
  if (quiz->side_run && page_state_stage(state)) show_asked_run(state);
  if (quiz->answer_frame < 0) return;
  Playback *playback = &state->stage.playback;
  bool is_next = quiz->answer_frame == playback->frame + 1;
  if (is_next)
    playback_forward(playback, now);
  else
    playback_jump(playback, quiz->answer_frame);
  if (!verdict->right || state->revealed) state->stage.panes[0].figure.selected = verdict->selected;
}

void page_state_check(PageState *state, double now) {
  state->answer.typed = arena_strdup(state->arena, text_edit_text(&state->typed));
  judge(state, now);
}

void page_state_reveal(PageState *state, double now) {
  state->answer = quiz_right_answer(state->arena, &state->view->quiz);
  state->revealed = true;
  judge(state, now);
}

bool page_state_has_earned(const PageState *state) {
  if (!state->verdict || !state->verdict->right || state->revealed) return false;
  return !state->missed || state->view->quiz.choices.count != 2;
}

void page_state_forget_answer(PageState *state) {
  state->answered = false;
  if (state->recalled) page_state_return(state);
  state->recalled = false;
}
