// Opening the lesson that a command names.
#pragma once

#include "cli/command.h"
#include "lesson/lesson.h"

// Runs its own programs first if --compile asks for that, and prints its notices. NULL on failure.
const Lesson *named_lesson_open(const Invocation *invocation, const char *name, Backend backend,
                                Error *error);
