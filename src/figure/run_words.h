// What a run computes and on what, for the words after its title.
#pragma once

#include "trace/trace.h"

// "exclusive scan"; "" where the title has said that.
const char *run_words_result(const RunDescription *run);
// What a reader needs to work the run out: "exclusive scan · max", "add · P = 4".
const char *run_words_task(Arena *arena, const Trace *trace);
// "n = 8", "2 × 3 and 3 × 2", or for a program "1 launch · 3 of 64 blocks drawn".
const char *run_words_size(Arena *arena, const Trace *trace);
// "a · b", or whichever is not empty.
const char *run_words_join(Arena *arena, const char *first, const char *second);
