// What each kind of driver provides.
#pragma once

#include "driver/driver.h"

typedef struct {
  void (*send)(const Input *input);
  void (*resize)(int width, int height);
  // Lets a moment pass, and returns the latest frame report, or "" if there is none yet.
  const char *(*report)(Arena *arena);
  Color (*pixel)(int x, int y);
  bool (*wait_for_exit)(void);  // Whether it ended well.
  void (*close)(void);
} DriverBackend;

// Closes any earlier driver, and points the user's state at driver_state_folder.
void driver_prepare(void);
Driver *driver_with(const DriverBackend *backend);
void driver_pause(void);  // Between two looks at a condition.
