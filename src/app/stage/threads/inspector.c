#include "app/stage/threads/inspector.h"

#include <stdio.h>

#include "analysis/threads/thread_words.h"
#include "base/file.h"
#include "base/integers.h"
#include "catalog/watched.h"

// Most blocks load in a moment, and holding the last frame that long spares a blank one.
static const double BRIEF_WAIT = 0.1;

typedef struct {
  const Trace *run, *watched;
  ThreadChoice choice;
  const BlockHistory *history;
} BlockLoad;

static bool load(Arena *arena, void *data, Progress *progress, Error *error) {
  BlockLoad *block = data;
  block->watched = catalog_watched(arena, block->run, (ThreadWatch){WATCH_BLOCK, block->choice},
                                   progress, error);
  const ThreadLog *log =
      block->watched ? block_history_find_log(arena, block->watched, &block->choice, error) : NULL;
  if (log) block->history = block_history_of(arena, block->watched, log);
  return log;
}

void inspector_forget(Inspector *inspector) {
  if (!inspector) return;
  job_free(inspector->job);
  inspector->job = NULL;
  inspector->trace = NULL;
  inspector->history = NULL;
  inspector->view = NULL;
  inspector->error.kind = ERROR_NONE;
  inspector->wants_more = false;
  inspector->next_step_at = 0;
}

Inspector *inspector_new(void) {
  Arena *arena = arena_new();
  return arena_copy(arena, &(Inspector){.arena = arena}, sizeof(Inspector));
}

void inspector_free(Inspector *inspector) {
  if (!inspector) return;
  job_free(inspector->job);
  arena_free(inspector->view_arena);
  arena_free(inspector->arena);
}

void inspector_choose(Inspector *inspector, ThreadChoice choice, Opening opening) {
  inspector_forget(inspector);
  inspector->is_open = inspector->is_asked = true;
  inspector->choice = choice;
  inspector->opening = opening;
  inspector->finding = inspector->pinned_thread = 0;
}

// A program's trace also has its copies among its launches, and lacks those that are not drawn.
static int launch_number(const Trace *trace, int launch) {
  int number = 0;
  for (int i = 0; trace->program && i < trace->program->host_events.count; i++) {
    const HostEvent *event = &trace->program->host_events.items[i];
    number += event->kind == HOST_LAUNCH;
    if (event->kind == HOST_LAUNCH && event->launch == launch) return number;
  }
  return trace->program ? 0 : launch + 1;
}

void inspector_choose_write(Inspector *inspector, const Analysis *analysis, int write) {
  const Trace *trace = analysis->trace;
  const Write *made = write < 0 ? NULL : &analysis->writes.items[write];
  ThreadChoice choice = {0};
  Opening opening = {0};
  if (made && made->event && !analysis_is_host_step(analysis, made->step)) {
    int launch = analysis->steps.items[made->step].launch;
    choice.launch = launch_number(trace, launch);
    choice.block[0] = (int)launch_true_block(&trace->launches.items[launch], made->block);
    opening =
        (Opening){made->line, (int)trace->events.items[made->event].interval, made->thread, false};
  }
  // The first launch may be a library's.
  if (!choice.launch && trace->threads && trace->threads->logs.count)
    choice.launch = trace->threads->logs.items[0].launch_number;
  inspector_choose(inspector, choice, opening);
}

void inspector_moved(Inspector *inspector) {
  arena_free(inspector->view_arena);
  inspector->view_arena = arena_new();
  const BlockHistory *history = inspector->history;
  const BlockView *view = inspector->view =
      block_view_at(inspector->view_arena, history, &inspector->cursor);
  inspector->has_moved = true;
  inspector->scrolled_array = 0;
  inspector->wants_more |= history->log->is_cut && view->counts[THREAD_UNKNOWN];
  if (!view->pass) return;
  ThreadChoice *choice = &inspector->choice;
  SourceLine line = thread_log_site(history->log, view->stop)->line;
  choice->line = line.line;
  choice->pass = view->pass;
  snprintf(choice->file, sizeof choice->file, "%s",
           line.source == history->log->launch.source
               ? ""
               : file_base_name(history->trace->sources.items[line.source].path));
}

static bool is_in_block(const ThreadFinding *finding, const ThreadLog *log) {
  return log && finding->launch_number == log->launch_number && finding->block == log->block;
}

bool inspector_go_to_finding(Inspector *inspector, int index) {
  const ThreadFinding *finding = &inspector->trace->threads->findings.items[index];
  if (!is_in_block(finding, inspector->history ? inspector->history->log : NULL)) {
    inspector_choose(
        inspector, (ThreadChoice){.launch = finding->launch_number, .block = {(int)finding->block}},
        (Opening){.is_finding = true});
    return true;
  }
  inspector->finding = index + 1;
  inspector->wants_more |= finding->stop < 0 && inspector->history->log->is_cut;
  if (finding->stop < 0) return false;
  cursor_go_to_stop(inspector->history, &inspector->cursor, finding->stop);
  inspector->pinned_thread = finding->thread + 1;
  inspector_moved(inspector);
  return true;
}

static void go_to_write(Inspector *inspector, Opening write) {
  const ThreadLog *log = inspector->history->log;
  for (int i = 0; i < log->stops.count; i++) {
    const ThreadStop *stop = &log->stops.items[i];
    if (stop->interval != write.interval || stop->warp != write.thread / WARP_LANES ||
        !(stop->beginning >> write.thread % WARP_LANES & 1) ||
        thread_log_site(log, i)->line.line != write.line)
      continue;
    cursor_go_to_stop(inspector->history, &inspector->cursor, i);
    return;
  }
}

// Or to the last pass that there is.
static const char *go_to_pass(Inspector *inspector, Arena *arena) {
  const BlockHistory *history = inspector->history;
  SourceLine line;
  Error error;
  if (!block_history_find_line(arena, history->trace, history->log, &inspector->choice, &line,
                               &error))
    return arena_strdup(arena, error.message);
  int pass = int_max(inspector->choice.pass, 1), most = cursor_most_passes(history, line);
  int stop = cursor_earliest(history, cursor_find_pass(arena, history, line, int_min(pass, most)));
  if (stop >= 0) cursor_go_to_stop(history, &inspector->cursor, stop);
  inspector->wants_more = pass > most && history->log->is_cut;
  return pass > most ? thread_words_absence(arena, history, line, pass) : NULL;
}

static const char *begin(Inspector *inspector, Arena *arena) {
  const ThreadRecord *record = inspector->trace->threads;
  Opening opening = inspector->opening;
  ThreadChoice wanted = inspector->choice;
  bool keeps_warp = inspector->cursor.by_warp && inspector->cursor.warp < inspector->history->warps;
  inspector->cursor =
      (ThreadCursor){.by_warp = keeps_warp, .warp = keeps_warp ? inspector->cursor.warp : 0};
  inspector->opening = (Opening){0};
  inspector->first_thread = inspector->code_row = -1;
  inspector->table_height = 0;
  if (inspector->pinned_thread > inspector->history->threads) inspector->pinned_thread = 0;
  const char *absence = wanted.line ? go_to_pass(inspector, arena) : NULL;
  if (opening.line) go_to_write(inspector, opening);
  inspector_moved(inspector);
  if (absence && inspector->wants_more) inspector->choice = wanted;
  for (int i = 0; opening.is_finding && i < record->findings.count; i++)
    if (is_in_block(&record->findings.items[i], inspector->history->log) &&
        inspector_go_to_finding(inspector, i))
      break;
  bool is_asked = inspector->is_asked;
  inspector->is_asked = inspector->wants_more;
  return is_asked ? absence : NULL;
}

const char *inspector_update(Inspector *inspector, const Trace *run, Arena *arena) {
  if (!inspector->job) {
    Arena *own = arena_new();
    BlockLoad block = {.run = run, .choice = inspector->choice};
    inspector->job = job_start(own, load, arena_copy(own, &block, sizeof block));
    job_expect(inspector->job, BRIEF_WAIT);
  }
  if (inspector->history || inspector->error.kind || !job_done(inspector->job)) return NULL;
  const BlockLoad *block = job_data(inspector->job);
  inspector->trace = block->watched;
  inspector->history = block->history;
  if (block->history) return begin(inspector, arena);
  inspector->error = *job_error(inspector->job);
  inspector->wants_more = block->watched && !*inspector->error.option;
  if (!block->watched || inspector->wants_more ||
      !(block->choice.launch || block->choice.block[0] || block->choice.block[1] ||
        block->choice.block[2]))
    return NULL;
  // A new run may have fewer launches or blocks than the last.
  const char *absence = arena_strdup(arena, inspector->error.message);
  inspector_choose(inspector, (ThreadChoice){0}, (Opening){0});
  return absence;
}
