// Shapes are made to be edited: a cell and its number are one shape, and so is a line of code or a
// paragraph. The fonts are ones that Office always has, since a PPTX does not carry its own.
#include "export/drawingml.h"

#include <math.h>

#include "export/drawingml_table.h"
#include "export/markup.h"
#include "export/text_block.h"

enum { IDS_IN_TEMPLATES = 3 };

static void open_shape(ShapeWriter *drawing, const char *name, const char *kind) {
  int id = ++drawing->last_id;
  text_printf(drawing->xml,
              "<p:sp><p:nvSpPr><p:cNvPr id=\"%d\" name=\"%s %d\"/>%s</p:nvSpPr><p:spPr>", id, name,
              id, kind);
}

static void append_frame(ShapeWriter *drawing, Rect rect, bool upward) {
  text_printf(drawing->xml,
              "<a:xfrm%s><a:off x=\"%ld\" y=\"%ld\"/><a:ext cx=\"%ld\" cy=\"%ld\"/></a:xfrm>",
              upward ? " rot=\"16200000\"" : "", emu(drawing, rect.x), emu(drawing, rect.y),
              emu(drawing, rect.width), emu(drawing, rect.height));
}

static void append_stroke(ShapeWriter *drawing, Stroke stroke) {
  static const char *const DASHES[] = {
      [LINE_SOLID] = "solid", [LINE_DASHED] = "dash", [LINE_DOTTED] = "sysDot"};
  text_printf(drawing->xml, "<a:ln w=\"%ld\" cap=\"%s\">", emu(drawing, stroke.width),
              stroke.style == LINE_DASHED ? "flat" : "rnd");
  drawingml_fill(drawing->xml, stroke.width > 0 ? stroke.color : NO_COLOR);
  text_printf(drawing->xml, "<a:prstDash val=\"%s\"/><a:round/></a:ln>", DASHES[stroke.style]);
}

static void append_path_command(ShapeWriter *drawing, const Shape *shape, const char *command,
                                int first, int count) {
  text_printf(drawing->xml, "<a:%s>", command);
  for (const Point *point = shape->points + first; count > 0; point++, count--)
    text_printf(drawing->xml, "<a:pt x=\"%ld\" y=\"%ld\"/>",
                emu(drawing, point->x - shape->bounds.x), emu(drawing, point->y - shape->bounds.y));
  text_printf(drawing->xml, "</a:%s>", command);
}

static void append_path(ShapeWriter *drawing, const Shape *shape) {
  bool closed = shape->kind == SHAPE_POLYGON;
  // Readers divide by the path's size, which is 0 across a straight line.
  text_printf(
      drawing->xml,
      "<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/>"
      "<a:rect l=\"0\" t=\"0\" r=\"r\" b=\"b\"/><a:pathLst><a:path w=\"%.0f\" h=\"%.0f\"%s>",
      fmax(1, emu(drawing, shape->bounds.width)), fmax(1, emu(drawing, shape->bounds.height)),
      closed ? "" : " fill=\"none\"");
  append_path_command(drawing, shape, "moveTo", 0, 1);
  int stride = shape->kind == SHAPE_CURVE ? 3 : 1;
  for (int i = 1; i + stride <= shape->point_count; i += stride)
    append_path_command(drawing, shape, stride == 3 ? "cubicBezTo" : "lnTo", i, stride);
  text_printf(drawing->xml, "%s</a:path></a:pathLst></a:custGeom>", closed ? "<a:close/>" : "");
}

static void append_geometry(ShapeWriter *drawing, const Shape *shape) {
  if (shape->points)
    append_path(drawing, shape);
  else if (shape->radius > 0)
    text_printf(drawing->xml,
                "<a:prstGeom prst=\"roundRect\"><a:avLst><a:gd name=\"adj\" fmla=\"val %.0f\"/>"
                "</a:avLst></a:prstGeom>",
                1e5 * shape->radius / fminf(shape->bounds.width, shape->bounds.height));
  else
    text_printf(drawing->xml, "<a:prstGeom prst=\"%s\"><a:avLst/></a:prstGeom>",
                shape->kind == SHAPE_ELLIPSE ? "ellipse" : "rect");
}

// How far above its line a text stands, if all of it does, as a sum's limit may.
static float lift_of(const Shape *pieces, int count) {
  for (int i = 0; i < count; i++)
    if (pieces[i].text_style.rise == 0) return 0;
  return pieces->anchor.y - shape_baseline(pieces);
}

// One line is centred vertically, which puts its baseline in nearly the same place in any font.
// Office wraps a paragraph again, in a font that is no wider, so it may end a line sooner.
static void append_text_body(ShapeWriter *drawing, TextBlock block, bool in_cell) {
  const Shape *pieces = &drawing->scene->shapes.items[block.first];
  bool wrapped = block.line_count > 1;
  // LibreOffice centres unwrapped text whatever its alignment, so other boxes wrap and have room.
  text_printf(drawing->xml,
              "<p:txBody><a:bodyPr wrap=\"%s\" lIns=\"0\" tIns=\"0\" rIns=\"0\" bIns=\"0\" "
              "anchor=\"%s\"><a:noAutofit/></a:bodyPr><a:lstStyle/>",
              in_cell ? "none" : "square", wrapped ? "t" : "ctr");
  drawingml_paragraph(drawing, pieces, block.shape_count, wrapped ? block.pitch : 0,
                      lift_of(pieces, block.shape_count));
  text_append(drawing->xml, "</p:txBody>");
}

// Before it is turned, for upward text.
static Rect text_box(const Shape *line) {
  TextStyle style = line->text_style;
  float length = style.upward ? line->bounds.height : line->bounds.width;
  float width = length * 1.06F + style.size, height = style.size * 1.3F;
  float ahead = style.align == ALIGN_LEFT ? width / 2 : style.align == ALIGN_RIGHT ? -width / 2 : 0;
  float above = text_baseline(0, style.size);
  Point center = style.upward ? (Point){line->anchor.x - above, line->anchor.y - ahead}
                              : (Point){line->anchor.x + ahead, line->anchor.y - above};
  return (Rect){center.x - width / 2, center.y - height / 2, width, height};
}

// With exact spacing, Office puts the first baseline four fifths of the way down its line.
static Rect paragraph_box(const Shape *line, TextBlock block) {
  float width = block.width + line->text_style.size / 2;
  return (Rect){line->anchor.x - (line->text_style.align == ALIGN_RIGHT ? width : 0),
                line->anchor.y - 0.8F * block.pitch, width, block.pitch * (float)block.line_count};
}

static int append_text(ShapeWriter *drawing, int first, bool is_title) {
  Shape line = markup_whole_line(drawing->scene, first);
  TextBlock block = text_block_at(drawing->scene, first);
  line.anchor.y -= lift_of(&drawing->scene->shapes.items[first], block.shape_count);
  open_shape(drawing, is_title ? "Title" : "Text",
             is_title ? "<p:cNvSpPr/><p:nvPr><p:ph type=\"title\"/></p:nvPr>"
                      : "<p:cNvSpPr txBox=\"1\"/><p:nvPr/>");
  append_frame(drawing, block.line_count > 1 ? paragraph_box(&line, block) : text_box(&line),
               line.text_style.upward);
  append_geometry(drawing, &line);
  text_append(drawing->xml, "<a:noFill/></p:spPr>");
  append_text_body(drawing, block, false);
  text_append(drawing->xml, "</p:sp>\n");
  return block.shape_count;
}

static bool is_label_of(const Shape *cell, const Shape *text) {
  TextStyle style = text->text_style;
  if (cell->points || text->kind != SHAPE_TEXT || style.align != ALIGN_CENTER || style.upward)
    return false;
  Point center = rect_center(cell->bounds);
  return hypotf(text->anchor.x - center.x, text->anchor.y - text_baseline(center.y, style.size)) <
         style.size / 20;
}

static int append_outline(ShapeWriter *drawing, int first) {
  const Shape *shape = &drawing->scene->shapes.items[first];
  bool labelled = first + 1 < drawing->scene->shapes.count && is_label_of(shape, shape + 1);
  bool is_line = shape->kind == SHAPE_CURVE || shape->kind == SHAPE_POLYLINE;
  open_shape(drawing, labelled ? "Cell" : is_line ? "Line" : "Shape", "<p:cNvSpPr/><p:nvPr/>");
  append_frame(drawing, shape->bounds, false);
  append_geometry(drawing, shape);
  drawingml_fill(drawing->xml, shape->fill);
  append_stroke(drawing, shape->stroke);
  text_append(drawing->xml, "</p:spPr>");
  TextBlock label = labelled ? text_block_at(drawing->scene, first + 1) : (TextBlock){0};
  if (labelled) append_text_body(drawing, label, true);
  text_append(drawing->xml, "</p:sp>\n");
  return 1 + label.shape_count;
}

static void append_picture(ShapeWriter *drawing, const Shape *shape) {
  Text *xml = drawing->xml;
  int id = ++drawing->last_id;
  text_printf(
      xml,
      "<p:pic><p:nvPicPr><p:cNvPr id=\"%d\" name=\"Picture %d\" descr=\"%s\"/><p:cNvPicPr>"
      "<a:picLocks noChangeAspect=\"1\"/></p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill>"
      "<a:blip r:embed=\"picture%d\"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>",
      id, id, markup_escaped(xml->arena, shape->text),
      picture_enlist(xml->arena, &drawing->slide.pictures, shape->picture));
  append_frame(drawing, shape->bounds, false);
  append_geometry(drawing, shape);
  text_append(xml, "</p:spPr></p:pic>\n");
}

static int find_title(const ShapeWriter *drawing, const char *title) {
  const Scene *scene = drawing->scene;
  for (int i = 0; i < scene->shapes.count; i++) {
    const Shape *shape = &scene->shapes.items[i];
    if (shape->table_part) i += drawingml_table_length(scene, i) - 1;
    if (shape->kind != SHAPE_TEXT || !text_starts_with(title, shape->text)) continue;
    if (text_equal(shape->text, title) ||
        text_equal(text_block_words(drawing->xml->arena, scene, text_block_at(scene, i)), title))
      return i;
  }
  return -1;
}

// PowerPoint cannot clip, so a shape is kept whole if its middle is in sight.
static void append_figure(ShapeWriter *drawing, int title) {
  const Scene *scene = drawing->scene;
  Rect clip = {0};
  for (int i = 0, taken; i < scene->shapes.count; i += taken) {
    const Shape *shape = &scene->shapes.items[i];
    bool hidden = clip.width > 0 && !rect_contains(clip, rect_center(shape->bounds));
    taken = 1;
    if (shape->kind == SHAPE_CLIP || shape->kind == SHAPE_UNCLIP)
      clip = shape->bounds;
    else if (shape->table_part)
      taken = drawingml_table_length(scene, i);
    else if (shape->kind == SHAPE_PICTURE)
      append_picture(drawing, shape);
    else if (i == title)
      taken = text_block_at(scene, i).shape_count;
    else if (hidden)
      taken = markup_line_pieces(scene, i);
    else
      taken =
          shape->kind == SHAPE_TEXT ? append_text(drawing, i, false) : append_outline(drawing, i);
  }
}

// The alt text is also on an unseen shape that spans the group, since LibreOffice drops a group's.
static void open_group(ShapeWriter *drawing) {
  const Scene *scene = drawing->scene;
  Text *xml = drawing->xml;
  const char *size = arena_printf(xml->arena, "cx=\"%ld\" cy=\"%ld\"", emu(drawing, scene->width),
                                  emu(drawing, scene->height));
  const char *alt_text = arena_printf(xml->arena, "title=\"%s\" descr=\"%s\"",
                                      markup_escaped(xml->arena, scene->title),
                                      markup_escaped(xml->arena, scene->description));
  text_append(xml, markup_template(xml->arena, "pptx/group-start.xml",
                                   VALUES("size", size, "alt-text", alt_text)));
}

// Outlines and screen readers name a slide by its title. If no text reads so, the title lies
// above the slide's edge, since LibreOffice would show a hidden one.
static void append_unseen_title(ShapeWriter *drawing) {
  const Scene *scene = drawing->scene;
  float size = scene->height / 30;
  Scene *above =
      scene_new(drawing->xml->arena, scene->measure, scene->width, scene->height, NO_COLOR);
  scene_text(above, (Point){0, -2 * size}, scene->title,
             text_style(FONT_BOLD, size, (Color){.visible = true}, ALIGN_LEFT));
  drawing->scene = above;
  if (above->shapes.count) append_text(drawing, 0, true);
}

DrawnSlide drawingml_slide(Arena *arena, const Scene *scene, double width, const char *title) {
  Text xml = {.arena = arena};
  ShapeWriter drawing = {scene, &xml, width * EMU_A_POINT / scene->width,
                         .last_id = IDS_IN_TEMPLATES};
  int title_shape = find_title(&drawing, scene->title);
  if (title_shape < 0) title_shape = find_title(&drawing, title);
  open_group(&drawing);
  append_figure(&drawing, title_shape);
  text_append(&xml, "</p:grpSp>\n");
  // A group cannot hold a table.
  for (int i = 0; i < scene->shapes.count;)
    i += scene->shapes.items[i].table_part ? drawingml_table(&drawing, i) : 1;
  if (title_shape >= 0)
    append_text(&drawing, title_shape, true);
  else
    append_unseen_title(&drawing);
  drawing.slide.shapes = text_string(&xml);
  return drawing.slide;
}
