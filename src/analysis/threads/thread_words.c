#include "analysis/threads/thread_words.h"

#include "base/file.h"

enum { MOST_RANGES = 3, MOST_CELLS = 4 };

const char *thread_words_index(Arena *arena, Dim3 size, int64_t number) {
  Dim3 at = dim3_at(size, number);
  if (size.z > 1) return arena_printf(arena, "%u,%u,%u", at.x, at.y, at.z);
  return size.y > 1 ? arena_printf(arena, "%u,%u", at.x, at.y) : arena_printf(arena, "%u", at.x);
}

static const char *index_in_prose(Arena *arena, Dim3 size, int64_t number) {
  const char *index = thread_words_index(arena, size, number);
  return strchr(index, ',') ? arena_printf(arena, "(%s)", index) : index;
}

const char *thread_words_value(Arena *arena, const ThreadLog *log, ThreadValue value) {
  if (value.state != VARIABLE_SET) return value.state == VARIABLE_UNSET ? "?" : "";
  const char *pointer = thread_value_pointer(log, value);
  return pointer ? pointer : arena_strdup(arena, value_text(thread_value_number(log, value)).text);
}

const char *thread_words_cell(Arena *arena, const ThreadLog *log, int cell) {
  const ThreadCell *own = &log->cells.items[cell];
  return arena_printf(arena, "%s%s", log->arrays.items[own->array].name, own->index);
}

const char *thread_words_line(Arena *arena, const BlockHistory *history, SourceLine line) {
  if (line.source == history->log->launch.source) return arena_printf(arena, "line %d", line.line);
  return arena_printf(arena, "line %d of %s", line.line,
                      file_base_name(history->trace->sources.items[line.source].path));
}

const char *thread_words_block(Arena *arena, const BlockHistory *history) {
  const ThreadLog *log = history->log;
  Text text = {.arena = arena};
  text_append(&text, log->launch.kernel);
  if (history->trace->threads->launch_count > 1)
    text_printf(&text, ", launch %d", log->launch_number);
  if (dim3_count(log->launch.grid) > 1)
    text_printf(&text, ", block %s", index_in_prose(arena, log->launch.grid, log->block));
  return text_string(&text);
}

// "thread 2", "threads 0–3 and 8", or only how many where that would be long.
static const char *threads_text(Arena *arena, const BlockView *view, ThreadStatus status) {
  const BlockHistory *history = view->history;
  Dim3 block = history->log->launch.block;
  const char *ranges[MOST_RANGES + 2];
  int count = 0, total = view->counts[status];
  if (total == history->threads && total > 1)
    return total == 2 ? "both threads" : arena_printf(arena, "all %d threads", total);
  for (int first = 0, last; first < history->threads && count <= MOST_RANGES; first = last + 1) {
    last = first;
    if (view->threads[first].status != status) continue;
    while (last + 1 < history->threads && view->threads[last + 1].status == status) last++;
    const char *start = index_in_prose(arena, block, first),
               *end = index_in_prose(arena, block, last);
    ranges[count++] = last > first + 1 ? arena_printf(arena, "%s–%s", start, end) : start;
    if (last == first + 1) ranges[count++] = end;
  }
  if (count > MOST_RANGES || (total > 1 && block.y * block.z > 1))
    return arena_printf(arena, "%d threads", total);
  return arena_printf(arena, "thread%s %s", text_plural(total), text_series(arena, ranges, count));
}

// " at line 21", if they are all at one.
static const char *common_line(Arena *arena, const BlockView *view, ThreadStatus status,
                               const char *word) {
  SourceLine line = {0};
  for (int thread = 0; thread < view->history->threads; thread++) {
    if (view->threads[thread].status != status) continue;
    SourceLine own = thread_log_site(view->history->log, view->threads[thread].stop)->line;
    if (line.line && (own.line != line.line || own.source != line.source)) return "";
    line = own;
  }
  return arena_printf(arena, " %s %s", word, thread_words_line(arena, view->history, line));
}

static void tell_active(Text *text, const BlockView *view) {
  Arena *arena = text->arena;
  const ThreadLog *log = view->history->log;
  const ThreadSite *site = thread_log_site(log, view->stop);
  bool is_one = view->counts[THREAD_ACTIVE] == 1, begins = log->stops.items[view->stop].beginning;
  text_printf(text, "%s %s %s", text_capitalized(arena, threads_text(arena, view, THREAD_ACTIVE)),
              !begins  ? (is_one ? "goes on with" : "go on with")
              : is_one ? "is about to run"
                       : "are about to run",
              thread_words_line(arena, view->history, site->line));
  if (site->depth) text_printf(text, ", in %s", site->function);
  if (view->pass > 1) text_printf(text, " (pass %d)", view->pass);
  text_append(text, ". ");
}

// Warps in which some threads are active and others wait.
static int count_split_warps(const BlockView *view) {
  int split = 0;
  for (int warp = 0; warp < view->history->warps; warp++) {
    bool has[THREAD_STATUS_COUNT] = {0};
    for (int thread = warp * WARP_LANES;
         thread < view->history->threads && thread / WARP_LANES == warp; thread++)
      has[view->threads[thread].status] = true;
    split += has[THREAD_ACTIVE] && has[THREAD_WAITING];
  }
  return split;
}

static void tell_others(Text *text, const BlockView *view, ThreadStatus status, const char *one,
                        const char *many, const char *word) {
  Arena *arena = text->arena;
  if (!view->counts[status]) return;
  text_printf(text, "%s %s%s. ", text_capitalized(arena, threads_text(arena, view, status)),
              view->counts[status] == 1 ? one : many,
              word ? common_line(arena, view, status, word) : "");
}

const char *thread_words_caption(Arena *arena, const BlockView *view) {
  const BlockHistory *history = view->history;
  Text text = {.arena = arena};
  if (view->counts[THREAD_ACTIVE]) tell_active(&text, view);
  int split = history->trace->run.schedule ? 0 : count_split_warps(view);
  if (split)
    text_printf(&text, "A branch has split %s. ",
                history->warps == 1 ? "the warp" : text_count(arena, split, "warp"));
  tell_others(&text, view, THREAD_WAITING, "waits", "wait", "at");
  tell_others(&text, view, THREAD_AT_BARRIER, "is held by the barrier", "are held by the barrier",
              "on");
  tell_others(&text, view, THREAD_GONE, "has ended", "have ended", NULL);
  if (!view->counts[THREAD_ACTIVE] && view->stop >= 0)
    text_append(&text, "This warp cannot go on until others catch up, which is the next step. ");
  if (view->counts[THREAD_UNKNOWN])
    text_printf(&text,
                history->log->is_cut ? "The record is full, and has no more of %s. "
                                     : "The launch was stopped before %s got further. ",
                threads_text(arena, view, THREAD_UNKNOWN));
  if (history->trace->run.schedule && view->counts[THREAD_ACTIVE] == 1)
    text_printf(&text, "On %s, threads run one at a time. ",
                trace_schedule_label(arena, history->trace));
  return arena_strndup(arena, text_string(&text), (size_t)(text.length ? text.length - 1 : 0));
}

// "s[0] = 3 and s[1] = 1", or NULL.
static const char *accesses_text(Arena *arena, const ThreadLog *log, AccessList accesses, int use) {
  const char *parts[MOST_CELLS + 1];
  int count = 0, more = 0;
  for (int i = 0; i < accesses.count; i++) {
    const ThreadAccess *access = accesses.items[i];
    const ThreadCell *cell = &log->cells.items[access->cell];
    if (access->use != use) continue;
    const char *name = thread_words_cell(arena, log, access->cell);
    const char *part =
        cell->is_outside ? arena_printf(arena, "%s (outside the array)", name)
        : use == (CELL_READ | CELL_WRITTEN)
            ? name
            : arena_printf(
                  arena, "%s = %s", name,
                  access->is_set ? value_text(value_of_bits(cell->type, access->bits)).text : "?");
    if (count == MOST_CELLS)
      more++;
    else if (text_find_name(part, parts, count) < 0)
      parts[count++] = part;
  }
  if (more) parts[count++] = "more";
  return count ? text_series(arena, parts, count) : NULL;
}

static void tell_accesses(Text *text, const ThreadLog *log, AccessList accesses,
                          const char *opening) {
  static const char *const VERBS[] = {[CELL_READ] = "reads",
                                      [CELL_WRITTEN] = "writes",
                                      [CELL_READ | CELL_WRITTEN] = "atomically updates"};
  const char *joint = opening;
  for (int use = CELL_READ; use < COUNT_OF(VERBS); use++) {
    const char *cells = accesses_text(text->arena, log, accesses, use);
    if (!cells) continue;
    text_printf(text, "%s %s %s", joint, VERBS[use], cells);
    joint = ", and";
  }
  if (joint != opening) text_append(text, ".");
}

const char *thread_words_thread(Arena *arena, const BlockView *view, int thread) {
  static const char *const DOINGS[THREAD_STATUS_COUNT] = {
      "is at", "waits at", "is held by the barrier on", "ended at", "was last seen at"};
  const ThreadLog *log = view->history->log;
  ThreadPosition position = view->threads[thread];
  Text text = {.arena = arena};
  text_printf(&text, "Thread %s ", index_in_prose(arena, log->launch.block, thread));
  if (position.stop < 0) return arena_printf(arena, "%sis not in the record.", text_string(&text));
  text_printf(&text, "%s %s.", DOINGS[position.status],
              thread_words_line(arena, view->history, thread_log_site(log, position.stop)->line));
  if (view->accesses[thread].count)
    tell_accesses(&text, log, view->accesses[thread], " There it");
  else
    tell_accesses(&text, log, block_view_later_accesses(arena, view, thread),
                  " Before it next waits or ends, it");
  return text_string(&text);
}

const char *thread_words_absence(Arena *arena, const BlockHistory *history, SourceLine line,
                                 int pass) {
  const char *block = thread_words_block(arena, history),
             *place = thread_words_line(arena, history, line);
  if (pass > 1) place = arena_printf(arena, "pass %d of %s", pass, place);
  int most = cursor_most_passes(history, line);
  if (history->log->is_cut)
    return arena_printf(arena, "the record of %s is full before %s", block, place);
  return arena_printf(arena, "no thread of %s gets to %s%s", block, place,
                      most ? arena_printf(arena, "; the last pass is %d", most) : "");
}

const ThreadFinding *thread_words_finding(const BlockView *view) {
  const ThreadRecord *record = view->history->trace->threads;
  const ThreadLog *log = view->history->log;
  for (const ThreadFinding *finding = record->findings.items;
       finding < record->findings.items + record->findings.count; finding++)
    if (finding->launch_number == log->launch_number && finding->block == log->block &&
        finding->stop >= 0 && view->threads[finding->thread].stop == finding->stop &&
        view->threads[finding->thread].status == THREAD_ACTIVE)
      return finding;
  return NULL;
}
