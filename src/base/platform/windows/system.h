// What the files of this folder share. The program's manifest makes UTF-8 the code page, so the
// narrow functions of Windows and of the C library take our strings as they are.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef ERROR_CANCELLED  // Ours.

#include <stdbool.h>

#include "base/arena.h"

// Sets errno from the last error of Windows, and returns false.
bool system_failed(void);
// A copy with / between its parts, as the rest of the program writes paths.
char *system_path(Arena *arena, const char *path);
// The event by which process_interrupt reaches the program with this number.
HANDLE system_interruption(DWORD process);
double system_processor_seconds(HANDLE process);
