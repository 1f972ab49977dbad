// A lesson's questions on upright sheets of paper, numbered and with room to answer, and the same
// sheets with the answers filled in.
#pragma once

#include "lesson/view.h"

typedef struct Handout Handout;
typedef ARRAY(const LivePage *) LivePages;

// Each of `questions` has one. Takes the theme, the parts and the title from `options`. The result
// is read-only, so several threads may draw it at once.
Handout *handout_new(Arena *arena, LivePages questions, MeasureText measure,
                     const SlideOptions *options);
int handout_count(const Handout *handout);
Scene *handout_scene(Arena *arena, const Handout *handout, int index, bool answered);
