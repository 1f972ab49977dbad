// What the writers of PowerPoint's shapes and of its tables share.
#pragma once

#include "export/drawingml.h"

typedef struct {
  const Scene *scene;
  Text *xml;
  double scale;  // EMU for each unit of the scene.
  int last_id;
  DrawnSlide slide;  // Its links and pictures so far.
} ShapeWriter;

static inline long emu(const ShapeWriter *drawing, float length) {
  return lround(length * drawing->scale);
}

void drawingml_fill(Text *xml, Color color);
// Of `count` texts, whose lines are `pitch` apart, or as the font has them if that is 0. Its
// baseline is `lift` above theirs. With no texts, `pieces` gives only the style.
void drawingml_paragraph(ShapeWriter *drawing, const Shape *pieces, int count, float pitch,
                         float lift);
