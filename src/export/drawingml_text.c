#include "export/drawingml_text.h"

#include "export/markup.h"
#include "figure/direction.h"

// Office shrinks raised and lowered text itself, so it is given about the size of its line.
static const float SCRIPT_SCALE = 0.72F;

void drawingml_fill(Text *xml, Color color) {
  if (color.visible)
    text_printf(xml, "<a:solidFill><a:srgbClr val=\"%s\"/></a:solidFill>",
                markup_color(xml->arena, color));
  else
    text_append(xml, "<a:noFill/>");
}

static double hundredths_of_points(const ShapeWriter *drawing, float length) {
  return fmax(100, 100 * length * drawing->scale / EMU_A_POINT);
}

// PowerPoint orders spaces and punctuation by the language of their run.
static const char *language_of(const Shape *piece) {
  if (!piece->right_to_left) return "en-US";
  return direction_has_arabic(piece->text) ? "ar-SA" : "he-IL";
}

// The extension keeps the text's own colour, in place of the theme's for links.
static void append_link(ShapeWriter *drawing, const char *link) {
  text_printf(drawing->xml,
              "<a:hlinkClick r:id=\"link%d\"><a:extLst>"
              "<a:ext uri=\"{A12FA001-AC4F-418D-AE19-62706E023703}\"><ahyp:hlinkClr xmlns:ahyp=\""
              "http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor\" val=\"tx\"/>"
              "</a:ext></a:extLst></a:hlinkClick>",
              drawing->slide.links.count);
  ARRAY_PUSH(drawing->xml->arena, drawing->slide.links, link);
}

static void append_run(ShapeWriter *drawing, const Shape *piece, float lift, bool ends_word) {
  TextStyle style = piece->text_style;
  Text *xml = drawing->xml;
  long percent = lroundf(100 * SCRIPT_SCALE * (style.rise - lift / style.size));
  text_printf(xml, "<a:r><a:rPr lang=\"%s\" sz=\"%.0f\" b=\"%d\" i=\"%d\"", language_of(piece),
              hundredths_of_points(drawing, percent ? style.size / SCRIPT_SCALE : style.size),
              style.font == FONT_BOLD, style.font == FONT_ITALIC);
  if (percent) text_printf(xml, " baseline=\"%ld000\"", percent);
  text_append(xml, " noProof=\"1\">");
  drawingml_fill(xml, style.color);
  text_printf(xml, "<a:latin typeface=%s/>%s",
              style.font == FONT_MONO ? "\"Consolas\" pitchFamily=\"49\"" : "\"Arial\"",
              piece->right_to_left ? "<a:cs typeface=\"Tahoma\"/>" : "");
  if (style.link) append_link(drawing, style.link);
  text_printf(xml, "</a:rPr><a:t>%s%s</a:t></a:r>", markup_escaped(xml->arena, piece->text),
              ends_word ? " " : "");
}

void drawingml_paragraph(ShapeWriter *drawing, const Shape *pieces, int count, float pitch,
                         float lift) {
  static const char *const ALIGNMENTS[] = {
      [ALIGN_LEFT] = "l", [ALIGN_CENTER] = "ctr", [ALIGN_RIGHT] = "r"};
  Text *xml = drawing->xml;
  text_printf(xml, "<a:p><a:pPr algn=\"%s\"%s", ALIGNMENTS[pieces->text_style.align],
              pieces->in_right_to_left_line ? " rtl=\"1\"" : "");
  if (pitch > 0)
    text_printf(xml, "><a:lnSpc><a:spcPts val=\"%.0f\"/></a:lnSpc></a:pPr>",
                hundredths_of_points(drawing, pitch));
  else
    text_append(xml, "/>");
  for (int i = 0; i < count; i++)
    append_run(drawing, &pieces[i], lift, i + 1 < count && pieces[i + 1].join == JOIN_NEXT_WORD);
  if (!count)
    text_printf(xml, "<a:endParaRPr sz=\"%.0f\"/>",
                hundredths_of_points(drawing, pieces->text_style.size));
  text_append(xml, "</a:p>");
}
