// The last few requests that a stage has shown, for going back after a "what if".
#pragma once

#include "app/stage/request.h"

enum { HISTORY_LENGTH = 16 };

typedef struct {
  Arena *arena;
  RunRequest request;
  int frame;
  unsigned run_number;
} HistoryEntry;

// A zeroed one is empty.
typedef struct {
  HistoryEntry entries[HISTORY_LENGTH];
  int count;
} History;

// Copies the request. The oldest gives way, and so does the last if it is of the same run.
void history_push(History *history, const RunRequest *request, int frame, unsigned run_number);
const HistoryEntry *history_last(const History *history);  // NULL if it is empty.
void history_drop_last(History *history);
void history_destroy(History *history);
