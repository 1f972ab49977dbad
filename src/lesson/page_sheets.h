// What a lesson's page, its question and its answer say on slides. Each has the page's title, and
// no area or size yet.
#pragma once

#include "lesson/slide_text.h"
#include "lesson/view.h"

typedef struct {
  Sheet text;
  Sheet question;  // With its choices.
  Sheet prompt;    // The same without them, to stand over the answer.
  Sheet answer;    // With the feedback for each choice, and the explanation.
} PageSheets;

PageSheets page_sheets(Arena *arena, const Theme *theme, const LivePage *live);
// The first's title, area and size, and the parts of both.
Sheet page_sheets_join(Arena *arena, const Sheet *first, const Sheet *second);
