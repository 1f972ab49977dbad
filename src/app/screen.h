// A screen is one tab of the window: a file in screens/ that defines a Screen, and a row in
// screens/screens.c. It is opened when first shown, and keeps its state until the window closes.
#pragma once

#include "app/badge.h"
#include "app/stage/stage.h"
#include "app/start.h"

// What a screen asks of the shell, which does it once the screen is built.
typedef struct {
  bool browse;         // Open the Open dialog.
  Subject export;      // If it has a name: open the Export dialog on this.
  const char *sample;  // Open this on the screen that takes samples.
  // Show the screen of this name and, unless `item` is NULL, that exercise or lesson on it.
  const char *screen, *item;
  const RunRequest *request;  // A user's program, for that screen to take over. May be NULL.
} ScreenWishes;

typedef struct {
  const char *name;   // As AppStart has it.
  const char *title;  // On its tab.
  size_t state_size;  // Its state starts zeroed.
  // Unless the command line asked for this screen, `start` has only runs[0].backend. `close` is
  // called after a failure too.
  bool (*open)(void *state, const AppStart *start, Error *error);
  void (*close)(void *state);
  // Called for every input and every frame. It must not free what its subject points to.
  ScreenWishes (*build)(Ui *ui, void *state, Rect area);

  // The rest may be NULL.

  // Collects finished jobs, before each build. It is not called while an export reads the subject.
  void (*update)(Ui *ui, void *state, bool presenting);
  // The stage on show, or NULL. The shell updates it, and presents, exports and drops files on it.
  Stage *(*stage)(void *state);
  bool takes_no_numbers;  // A file of them goes to Explore, and not to that stage.
  // What to export in place of the stage, and to present where there is none. False for nothing.
  bool (*subject)(void *state, Arena *arena, Subject *subject);
  // The command that opens the window on what is shown, in place of the stage's; NULL for none.
  const char *(*command)(void *state, Arena *arena);
  // Where the figure came from, if it is not on a stage.
  Badge (*badge)(void *state, Arena *arena);
  // Adds something of its own to a presentation, cut from the slide's area.
  void (*present_over)(Ui *ui, void *state, Rect *area);
  // Whether a dropped file is for this screen. If so it is shown, and `open_file` is called.
  bool (*wants_file)(const char *path);
  void (*open_file)(void *state, Ui *ui, const char *path);
  void (*open_sample)(void *state, Ui *ui, const char *name);
  void (*open_item)(void *state, Ui *ui, const char *item);  // A name, or the path of a file.
  void (*open_request)(void *state, Ui *ui, const RunRequest *request);
  void (*hide)(void *state);  // Another screen is taking its place.
} Screen;

enum { MAX_SCREENS = 9 };

// In the order of their tabs, and ended by NULL.
extern const Screen *const SCREENS[];
