// A scene's table as one of PowerPoint's own, whose cells, rows and columns can be edited.
#pragma once

#include "export/drawingml_text.h"

// `first` is the table's first cell. Both return how many shapes it has.
int drawingml_table_length(const Scene *scene, int first);
int drawingml_table(ShapeWriter *drawing, int first);
