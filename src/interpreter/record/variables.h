// Which of a launch's variables get a row of registers: those that are shuffled, and those that
// gather a result across barriers without storing it.
#pragma once

#include "interpreter/state.h"

typedef struct {
  const char *name;
  bool is_drawn;
  int buffer;        // 0 until it has one.
  uint32_t *latest;  // For each thread, its last assignment.
} DrawnVariable;

typedef struct {
  ARRAY(DrawnVariable) all;
  // For each raw event of the launch: the variable, counted from 1, if it is an assignment that is
  // drawn. That is a thread's last before a barrier, an exchange or its end.
  int *of_event;
} DrawnVariables;

DrawnVariables variables_choose(Arena *arena, const Machine *machine, const Activity *activity);
