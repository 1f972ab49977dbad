// Lines, cells and threads as a message names them. The texts last until the machine is reset.
#pragma once

#include "interpreter/running.h"

const char *words_line(Machine *machine, SourceLine line);  // "line 12 of util.h"
const char *words_name(const Area *area);
// "tile[2][3]", "points[2].x". `type` is that of the whole variable.
const char *words_part(Machine *machine, const char *name, const Type *type, int64_t offset);
const char *words_cell(Machine *machine, const Area *area, int64_t offset);
// "1,000 numbers" or "12 elements", for this many of the array's bytes.
const char *words_amount(Machine *machine, const Area *area, int64_t bytes);
const char *words_block(const Run *run, int64_t block);  // "block (1, 0)"
const char *words_thread(const Run *run, Actor actor);   // "thread 3 of block 1"
// The same to start a sentence: "In scan, thread 3 of block 1".
const char *words_opening(const Run *run, Actor actor);
