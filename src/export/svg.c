#include "export/svg.h"

#include <math.h>
#include <stdlib.h>

#include "export/markup.h"
#include "export/series.h"
#include "figure/direction.h"

#define XLINK " xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href="
#define SANS "Inter, 'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"
// Not JetBrains Mono itself, whose ligatures would draw /= as one sign.
#define MONO_FAMILY \
  " font-family=\"'JetBrains Mono NL', Menlo, 'DejaVu Sans Mono', Consolas, monospace\""

static const char *const FONT_ATTRIBUTES[FONT_COUNT] = {[FONT_REGULAR] = "",
                                                        [FONT_MEDIUM] = " font-weight=\"500\"",
                                                        [FONT_BOLD] = " font-weight=\"bold\"",
                                                        [FONT_ITALIC] = " font-style=\"italic\"",
                                                        [FONT_MONO] = MONO_FAMILY};

static double rounded(float number) {
  return round(number * 100.0) / 100;
}

static void append_number(Text *svg, const char *name, float number) {
  text_printf(svg, " %s=\"%g\"", name, rounded(number));
}

static void append_color(Text *svg, const char *name, Color color) {
  if (color.visible) text_printf(svg, " %s=\"#%s\"", name, markup_color(svg->arena, color));
}

static void open_rect(Text *svg, Rect rect) {
  text_printf(svg, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"", rounded(rect.x),
              rounded(rect.y), rounded(rect.width), rounded(rect.height));
}

static void open_ellipse(Text *svg, Rect bounds) {
  Point center = rect_center(bounds);
  text_printf(svg, "<ellipse cx=\"%g\" cy=\"%g\" rx=\"%g\" ry=\"%g\"", rounded(center.x),
              rounded(center.y), rounded(bounds.width / 2), rounded(bounds.height / 2));
}

static void open_path(Text *svg, const Shape *shape) {
  const char *command = shape->kind == SHAPE_CURVE ? "C" : "L";
  text_append(svg, "<path d=\"");
  for (int i = 0; i < shape->point_count; i++)
    text_printf(svg, "%s%g %g",
                i == 0   ? "M"
                : i == 1 ? command
                         : " ",
                rounded(shape->points[i].x), rounded(shape->points[i].y));
  text_append(svg, shape->kind == SHAPE_POLYGON ? "Z\"" : "\"");
}

static void append_stroke(Text *svg, Stroke stroke) {
  if (!stroke.color.visible || stroke.width <= 0) return;
  append_color(svg, "stroke", stroke.color);
  append_number(svg, "stroke-width", stroke.width);
  float dashes[2];
  stroke_dashes(stroke, dashes);
  if (stroke.style != LINE_SOLID)
    text_printf(svg, " stroke-dasharray=\"%g %g\"", rounded(dashes[0]), rounded(dashes[1]));
}

static void append_outline(Text *svg, const Shape *shape) {
  if (shape->kind == SHAPE_RECT)
    open_rect(svg, shape->bounds);
  else if (shape->kind == SHAPE_ELLIPSE)
    open_ellipse(svg, shape->bounds);
  else
    open_path(svg, shape);
  if (shape->radius > 0) append_number(svg, "rx", shape->radius);
  append_color(svg, "fill", shape->fill);
  append_stroke(svg, shape->stroke);
  text_append(svg, "/>\n");
}

static void append_text_style(Text *svg, TextStyle style) {
  append_number(svg, "font-size", style.size);
  append_color(svg, "fill", style.color);
  text_append(svg, FONT_ATTRIBUTES[style.font]);
  if (style.link) text_append(svg, " text-decoration=\"underline\"");
}

static int by_place(const void *a, const void *b) {
  float left = rect_center(((const Shape *)a)->bounds).x;
  float right = rect_center(((const Shape *)b)->bounds).x;
  return (left > right) - (left < right);
}

// Unseen characters give it its direction, and keep that from its neighbours.
static const char *content_of(Arena *arena, const Shape *piece) {
  const char *text = markup_escaped(arena, piece->text);
  if (piece->right_to_left) return arena_printf(arena, "&#x202B;%s&#x202C;&#x200E;", text);
  return direction_has_right_to_left(text) ? arena_printf(arena, "&#x200E;%s&#x200E;", text) : text;
}

// An index and a power may lie one over the other. `previous` is NULL for a line's first piece.
static void append_piece(Text *svg, const Shape *piece, const Shape *previous) {
  const char *link = piece->text_style.link;
  float drop = shape_baseline(piece) - (previous ? shape_baseline(previous) : piece->anchor.y);
  float gap = previous ? piece->bounds.x - rect_right(previous->bounds) : 0;
  if (link)
    text_printf(svg, "<a" XLINK "\"%s\" target=\"_blank\">", markup_escaped(svg->arena, link));
  text_append(svg, "<tspan");
  if (rounded(drop) != 0) append_number(svg, "dy", drop);
  if (rounded(drop) != 0 && rounded(gap) != 0) append_number(svg, "dx", gap);
  append_text_style(svg, piece->text_style);
  text_printf(svg, ">%s</tspan>%s", content_of(svg->arena, piece), link ? "</a>" : "");
}

// Returns how many shapes it took.
static int append_line(Text *svg, const Scene *scene, int first, bool fit_text) {
  static const char *const ANCHORS[] = {[ALIGN_LEFT] = "",
                                        [ALIGN_CENTER] = " text-anchor=\"middle\"",
                                        [ALIGN_RIGHT] = " text-anchor=\"end\""};
  Shape line = markup_whole_line(scene, first);
  TextStyle style = line.text_style;
  int count = markup_line_pieces(scene, first);
  double x = rounded(line.anchor.x), y = rounded(line.anchor.y);
  text_printf(svg, "<text x=\"%g\" y=\"%g\"%s", x, y, ANCHORS[style.align]);
  if (style.upward) text_printf(svg, " transform=\"rotate(-90 %g %g)\"", x, y);
  float length = style.upward ? line.bounds.height : line.bounds.width;
  if (fit_text && length > 3 * style.size)
    text_printf(svg, " textLength=\"%g\" lengthAdjust=\"spacingAndGlyphs\"", rounded(length));
  bool is_simple = count == 1 && !style.link && style.rise == 0;
  if (is_simple) append_text_style(svg, style);
  text_append(svg, ">");
  // Viewers disagree on how to reorder spans, so these are written from left to right.
  Shape *pieces = arena_copy(svg->arena, scene->shapes.items + first, sizeof line * (size_t)count);
  bool is_mixed = false;
  for (int i = 0; i < count; i++) is_mixed |= pieces[i].right_to_left || line.in_right_to_left_line;
  if (is_mixed) qsort(pieces, (size_t)count, sizeof line, by_place);
  if (is_simple) text_append(svg, content_of(svg->arena, pieces));
  for (int i = 0; i < count && !is_simple; i++)
    append_piece(svg, &pieces[i], i ? &pieces[i - 1] : NULL);
  text_append(svg, "</text>\n");
  return count;
}

static void append_base64(Text *svg, FileContents file) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < file.size; at += 3) {
    uint32_t bits = 0;
    char group[] = "====";
    for (size_t i = at; i < at + 3; i++)
      bits = bits << 8 | (i < file.size ? (unsigned char)file.bytes[i] : 0);
    for (size_t i = 0; i < 4 && at + i <= file.size; i++)
      group[i] = DIGITS[bits >> (18 - 6 * i) & 0x3F];
    text_append_bytes(svg, group, 4);
  }
}

static void append_image(Text *svg, const PictureFile *picture, const char *attributes) {
  text_printf(svg, "<image %s preserveAspectRatio=\"none\"" XLINK "\"data:image/%s;base64,",
              attributes, picture->is_jpeg ? "jpeg" : "png");
  append_base64(svg, picture->file);
  text_append(svg, "\"/>");
}

// A page holds a picture once, however many of its slides show it.
static void append_picture(Text *svg, const Shape *shape, SvgOptions options) {
  Arena *arena = svg->arena;
  Rect at = shape->bounds;
  text_printf(svg, "<g><title>%s</title>", markup_escaped(arena, shape->text));
  if (options.defined) {
    const char *name = markup_picture_name(arena, shape->picture);
    int known = options.defined->count;
    if (picture_enlist(options.page_arena, options.defined, shape->picture) == known) {
      text_append(svg, "<defs>");
      append_image(svg, shape->picture,
                   arena_printf(arena, "id=\"%s\" width=\"1\" height=\"1\"", name));
      text_append(svg, "</defs>");
    }
    text_printf(svg, "<use href=\"#%s\" transform=\"matrix(%g 0 0 %g %g %g)\"/>", name,
                rounded(at.width), rounded(at.height), rounded(at.x), rounded(at.y));
  } else {
    append_image(svg, shape->picture,
                 arena_printf(arena, "x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"", rounded(at.x),
                              rounded(at.y), rounded(at.width), rounded(at.height)));
  }
  text_append(svg, "</g>\n");
}

static void open_clip(Text *svg, Rect bounds, const char *id) {
  text_printf(svg, "<clipPath id=\"%s\">", id);
  open_rect(svg, bounds);
  text_printf(svg, "/></clipPath><g clip-path=\"url(#%s)\">\n", id);
}

static void append_shapes(Text *svg, const Scene *scene, SvgOptions options) {
  int clips = 0;
  for (int i = 0; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    if (shape->kind == SHAPE_TEXT) {
      i += append_line(svg, scene, i, options.fit_text) - 1;
    } else if (shape->kind == SHAPE_PICTURE) {
      append_picture(svg, shape, options);
    } else if (shape->kind == SHAPE_CLIP) {
      open_clip(svg, shape->bounds, arena_printf(svg->arena, "clip-%d-%d", options.number, i));
      clips++;
    } else if (shape->kind != SHAPE_UNCLIP) {
      append_outline(svg, shape);
    } else if (clips > 0) {
      text_append(svg, "</g>\n");
      clips--;
    }
  }
  while (clips-- > 0) text_append(svg, "</g>\n");
}

void svg_append(Text *svg, const Scene *scene, SvgOptions options) {
  text_printf(svg,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
              "viewBox=\"0 0 %g %g\" role=\"img\" xml:space=\"preserve\">\n"
              "<title>%s</title>\n<desc>%s</desc>\n",
              options.width, options.height, rounded(scene->width), rounded(scene->height),
              markup_escaped(svg->arena, scene->title),
              markup_escaped(svg->arena, scene->description));
  if (scene->background.visible)
    append_outline(svg, &(Shape){.kind = SHAPE_RECT,
                                 .bounds = {0, 0, scene->width, scene->height},
                                 .fill = scene->background});
  text_append(svg,
              "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
              "font-family=\"" SANS "\">\n");
  append_shapes(svg, scene, options);
  text_append(svg, "</g>\n</svg>\n");
}

static bool write_frame(const ExportJob *job, Arena *arena, const Scene *scene, PendingFile *file,
                        Error *error) {
  Text svg = {.arena = arena};
  text_append(&svg, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  svg_append(&svg, scene, (SvgOptions){.width = job->width, .height = job->height});
  return export_job_put(file, svg.bytes, error);
}

bool svg_export(ExportJob *job) {
  return series_export(job, write_frame);
}
