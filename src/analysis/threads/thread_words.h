// Threads, their values and what they are about to do, in words.
#pragma once

#include "analysis/threads/block_view.h"

// "3", or "1,2" in two dimensions.
const char *thread_words_index(Arena *arena, Dim3 size, int64_t number);
// "7", "&in[4]", "?" for one that was never set, and "" for one that is not there.
const char *thread_words_value(Arena *arena, const ThreadLog *log, ThreadValue value);
const char *thread_words_cell(Arena *arena, const ThreadLog *log, int cell);  // "s[3]"
// "line 20", or "line 4 of util.h" outside the kernel's file.
const char *thread_words_line(Arena *arena, const BlockHistory *history, SourceLine line);
// "scan, block 3 of launch 2", with only what there is a choice of.
const char *thread_words_block(Arena *arena, const BlockHistory *history);
// What is about to happen, and what the other threads are doing.
const char *thread_words_caption(Arena *arena, const BlockView *view);
// Where one thread is, and what it reads and writes there.
const char *thread_words_thread(Arena *arena, const BlockView *view, int thread);
// Why no thread is at this pass of the line.
const char *thread_words_absence(Arena *arena, const BlockHistory *history, SourceLine line,
                                 int pass);
// The finding at a stop that an active thread is at, or NULL.
const ThreadFinding *thread_words_finding(const BlockView *view);
