// Whose variables to keep or to show.
#pragma once

#include <stdbool.h>

// A zeroed one is block 0 of the first launch, at no line.
typedef struct {
  int launch;    // From 1; 0 is the first.
  int block[3];  // Its x, y and z, or its number in the grid and two zeros.
  int line;
  char file[64];  // The end of that line's path; empty for the kernel's own file.
  int pass;       // Which time that a thread runs the line, from 1; 0 when not given.
} ThreadChoice;

typedef enum {
  WATCH_NOTHING,
  WATCH_DRAWN,  // The start of each block that is drawn, and much more of the chosen block.
  WATCH_BLOCK,  // The chosen block.
  WATCH_PASS,   // Only its chosen pass of its chosen line, however late that comes.
} WatchKind;

typedef struct {
  WatchKind kind;
  ThreadChoice choice;
} ThreadWatch;
