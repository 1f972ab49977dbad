#include "app/stage/history.h"

#include <string.h>

const HistoryEntry *history_last(const History *history) {
  return history->count ? &history->entries[history->count - 1] : NULL;
}

void history_push(History *history, const RunRequest *request, int frame, unsigned run_number) {
  if (history->count && history_last(history)->run_number == run_number) history_drop_last(history);
  if (history->count == HISTORY_LENGTH) {
    arena_free(history->entries[0].arena);
    memmove(history->entries, history->entries + 1, --history->count * sizeof(HistoryEntry));
  }
  Arena *arena = arena_new();
  history->entries[history->count++] =
      (HistoryEntry){arena, request_copy(arena, request), frame, run_number};
}

void history_drop_last(History *history) {
  arena_free(history->entries[--history->count].arena);
}

void history_destroy(History *history) {
  while (history->count) history_drop_last(history);
}
