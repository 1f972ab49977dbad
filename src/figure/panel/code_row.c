#include "figure/panel/code_row.h"

#include <string.h>

void code_row_draw(Scene *scene, const Theme *theme, const SyntaxLine *line, CodeRow row, Point at,
                   float size, bool dimmed) {
  const Color colors[] = {theme->text, theme->code_keyword, theme->code_builtin, theme->code_number,
                          theme->code_comment};
  int indent = (int)strspn(line->text + row.start, " "), first = row.start + indent;
  at.x += (float)indent * scene->measure("0", FONT_MONO, 1) * size;
  for (int start = first, end; start < row.end; start = end) {
    TokenKind kind = line->kinds[start];
    end = start + 1;
    while (end < row.end && (dimmed || line->kinds[end] == kind || line->text[end] == ' ')) end++;
    const char *text = arena_strndup(scene->arena, line->text + start, (size_t)(end - start));
    Color color = dimmed ? theme->code_comment : colors[kind];
    at.x += scene_text(scene, at, text, text_style(FONT_MONO, size, color, ALIGN_LEFT));
    Shape *token = &ARRAY_LAST(scene->shapes);
    token->join = start > first ? JOIN_SAME_LINE : JOIN_NONE;
    token->right_to_left = token->in_right_to_left_line = false;
  }
}
