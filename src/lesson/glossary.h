// The course's terms, from lessons/glossary.md, and finding them in a text.
#pragma once

#include "lesson/course.h"

typedef struct {
  const char *text;
  // FONT_MONO is found only in code. FONT_ITALIC is an everyday word too, and is taken for the
  // term only in bold or as a noun.
  Font font;
} TermForm;

typedef struct {
  const char *name;
  const char *also;  // Its other names, between commas; may be "".
  const char *meaning;
  ARRAY(TermForm) forms;
  const Lesson *lesson;  // The first that sets it in bold, or NULL.
  int page;
} Term;

typedef ARRAY(Term) Glossary;

// In alphabetical order.
bool glossary_read(Arena *arena, const Course *course, Glossary *glossary, Error *error);
// The longest term, in the singular or the plural, that is the words at `text + at`, or NULL.
// `font` is the one that they are set in.
const Term *glossary_term_at(const Glossary *glossary, const char *text, int at, Font font,
                             int *length);
