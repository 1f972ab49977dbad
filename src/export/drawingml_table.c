#include "export/drawingml_table.h"

#include "figure/paragraph.h"

int drawingml_table_length(const Scene *scene, int first) {
  int last = first;
  while (last + 1 < scene->shapes.count && scene->shapes.items[last].table_part != TABLE_LAST_RULE)
    last++;
  return last + 1 - first;
}

// The rule that ends the row of `shape`, or else the table's last shape.
static const Shape *rule_after(const Shape *shape, const Shape *last) {
  while (shape < last && shape->table_part < TABLE_RULE) shape++;
  return shape;
}

static void append_border(ShapeWriter *drawing, const char *side, Stroke stroke) {
  text_printf(drawing->xml, "<a:%s w=\"%ld\">", side, emu(drawing, stroke.width));
  drawingml_fill(drawing->xml, stroke.color);
  text_printf(drawing->xml, "</a:%s>", side);
}

// Office sets a line of exact height lower than it is drawn here, so the top margin is less.
static void append_cell(ShapeWriter *drawing, const Shape *cell, Stroke above, const Shape *rule) {
  static const float LOWER = 0.05F;
  Text *xml = drawing->xml;
  int count = 0;
  while (cell + 1 + count < rule && !cell[1 + count].table_part) count++;
  float size = cell->text_style.size;
  text_append(xml, "<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>");
  if (!count) drawingml_paragraph(drawing, cell, 0, paragraph_line_height(size), 0);
  for (int first = 1, end = 2; first <= count; end++) {
    if (end <= count && cell[end].join != JOIN_NONE) continue;
    drawingml_paragraph(drawing, cell + first, end - first, paragraph_line_height(size), 0);
    first = end;
  }
  long side = emu(drawing, cell->anchor.x - cell->bounds.x);
  long top = emu(drawing, cell->anchor.y - cell->bounds.y - LOWER * size);
  text_printf(xml, "</a:txBody><a:tcPr marL=\"%ld\" marR=\"%ld\" marT=\"%ld\" marB=\"%ld\">", side,
              side, top, top);
  append_border(drawing, "lnL", NO_STROKE);
  append_border(drawing, "lnR", NO_STROKE);
  append_border(drawing, "lnT", above);
  append_border(drawing, "lnB", rule->stroke);
  drawingml_fill(xml, cell->fill);
  text_append(xml, "</a:tcPr></a:tc>");
}

int drawingml_table(ShapeWriter *drawing, int first) {
  Text *xml = drawing->xml;
  int length = drawingml_table_length(drawing->scene, first), id = ++drawing->last_id;
  const Shape *start = &drawing->scene->shapes.items[first], *last = start + length - 1;
  text_printf(
      xml,
      "<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id=\"%d\" name=\"Table %d\"/>"
      "<p:cNvGraphicFramePr><a:graphicFrameLocks noGrp=\"1\"/></p:cNvGraphicFramePr><p:nvPr/>"
      "</p:nvGraphicFramePr><p:xfrm><a:off x=\"%ld\" y=\"%ld\"/><a:ext cx=\"%ld\" cy=\"%ld\"/>"
      "</p:xfrm><a:graphic><a:graphicData "
      "uri=\"http://schemas.openxmlformats.org/drawingml/2006/table\"><a:tbl>"
      "<a:tblPr firstRow=\"1\"/><a:tblGrid>",
      id, id, emu(drawing, start->bounds.x), emu(drawing, start->bounds.y),
      emu(drawing, last->bounds.width), emu(drawing, last->bounds.y - start->bounds.y));
  for (const Shape *cell = start; cell < rule_after(start, last); cell++)
    if (cell->table_part)
      text_printf(xml, "<a:gridCol w=\"%ld\"/>", emu(drawing, cell->bounds.width));
  text_append(xml, "</a:tblGrid>");
  for (const Shape *row = start, *rule; row < last; row = rule + 1) {
    rule = rule_after(row, last);
    text_printf(xml, "\n<a:tr h=\"%ld\">", emu(drawing, row->bounds.height));
    for (const Shape *cell = row; cell < rule; cell++)
      if (cell->table_part)
        append_cell(drawing, cell, row > start ? row[-1].stroke : NO_STROKE, rule);
    text_append(xml, "</a:tr>");
  }
  text_append(xml, "</a:tbl></a:graphicData></a:graphic></p:graphicFrame>\n");
  return length;
}
