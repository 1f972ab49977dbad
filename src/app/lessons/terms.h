// The glossary's terms in text that has been drawn: underlined, and explained when pointed at.
#pragma once

#include "app/ui/draw.h"
#include "lesson/glossary.h"

// Lasts one pass. Start one with `{.glossary = glossary}`.
typedef struct {
  const Glossary *glossary;
  ARRAY(const Term *) seen;  // Only a term's first use is underlined.
  const Term *pointed;
  Rect anchor;
} Terms;

// For the texts of `ui->scene` from `first_shape` on.
void terms_mark(Ui *ui, Terms *terms, int first_shape);
// Outside any clip.
void terms_explain(Ui *ui, const Terms *terms);
