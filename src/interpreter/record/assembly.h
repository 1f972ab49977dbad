// What is shared by the passes that turn the timeline into a trace.
#pragma once

#include "interpreter/record/layout.h"

typedef struct {
  DrawnCell cell;
  Value value;
} Change;

typedef ARRAY(Change) ChangeArray;

// What is drawn of an activity besides its events.
typedef struct {
  ChangeArray before;  // What its events read that nothing drawn had written.
  ChangeArray own;     // What it moved, or for a launch what its other blocks left.
  int launch;          // In the trace, or -1.
  Layout **shared;
  int *ranks;  // Of each recorded block, among those drawn.
} Episode;

typedef struct {
  Machine *machine;
  Arena *arena;
  Trace *trace;
  Layout **layouts;  // By region; NULL if it is not drawn.
  Episode *episodes;
  uint32_t *ids;  // In the trace, of each raw event.
  uint32_t level;
} Assembly;

static inline Layout *assembly_layout(const Assembly *assembly, const Episode *episode, int place) {
  if (place >= 0) return assembly->layouts[place];
  return episode && episode->shared ? episode->shared[~place] : NULL;
}

static inline uint32_t assembly_add(Assembly *assembly, Event event) {
  ARRAY_PUSH(assembly->arena, assembly->trace->events, event);
  return (uint32_t)assembly->trace->events.count - 1;
}
