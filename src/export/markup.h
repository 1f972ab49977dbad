// What the writers of SVG, HTML, PPTX and Beamer frames share.
#pragma once

#include "base/text.h"
#include "figure/picture.h"

// As it must be written in XML or HTML, between tags or in a double-quoted attribute.
const char *markup_escaped(Arena *arena, const char *text);
// "0072B2"
const char *markup_color(Arena *arena, Color color);
// A file name that equal pictures share.
const char *markup_picture_name(Arena *arena, const PictureFile *picture);
// Black or white, whichever reads better on `paper`.
Color markup_ink_on(Color paper);

#define VALUES(...) ((const char *const[]){__VA_ARGS__, NULL})

// A file of assets/export, with each @@name@@ replaced: `values` is VALUES(name, value, ...).
const char *markup_template(Arena *arena, const char *path, const char *const *values);

// How many shapes from `first` on are pieces of one line of text, such as the coloured tokens of a
// line of code. Written as one text, they stay together in any font and can be edited as a line.
int markup_line_pieces(const Scene *scene, int first);
// The first of those, with the bounds and anchor of them all.
Shape markup_whole_line(const Scene *scene, int first);
