#include "app/lessons/terms.h"

#include <string.h>

#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "paint/fonts.h"

// A text shape, and where it lies in all of them joined. A term may run over several.
typedef struct {
  Shape shape;
  int start, end;
} TextPiece;

typedef ARRAY(TextPiece) TextPieces;

static const char *join_texts(Ui *ui, int first_shape, TextPieces *pieces) {
  Text text = {.arena = ui->arena};
  for (int i = first_shape; i < ui->scene->shapes.count; i++) {
    const Shape *shape = &ui->scene->shapes.items[i];
    if (shape->kind != SHAPE_TEXT || shape->text_style.link || shape->in_right_to_left_line)
      continue;
    text_append(&text, shape->join == JOIN_NONE ? "\n" : shape->join == JOIN_NEXT_WORD ? " " : "");
    int start = text.length;
    text_append(&text, shape->text);
    ARRAY_PUSH(ui->arena, *pieces, (TextPiece){*shape, start, text.length});
  }
  return text_string(&text);
}

static float x_of(Ui *ui, const TextPiece *piece, int at) {
  const Shape *shape = &piece->shape;
  size_t length = (size_t)(int_clamp(at, piece->start, piece->end) - piece->start);
  return shape->bounds.x + fonts_measure(arena_strndup(ui->arena, shape->text, length),
                                         shape->text_style.font, shape->text_style.size);
}

static void mark_part(Ui *ui, Terms *terms, const Term *term, const TextPiece *piece, int start,
                      int end, int use) {
  float left = x_of(ui, piece, start), right = x_of(ui, piece, end);
  float size = piece->shape.text_style.size, baseline = shape_baseline(&piece->shape);
  Rect bounds = {left, baseline - size, right - left, 1.35F * size};
  const char *name = use || start < piece->start
                         ? arena_printf(ui->arena, "term:%s %d %d", term->name, use, piece->start)
                         : arena_printf(ui->arena, "term:%s", term->name);
  bool pointed = ui_touch(ui, name, bounds, 0).hovered;
  if (pointed) {
    terms->pointed = term;
    terms->anchor = bounds;
  }
  float y = roundf(baseline + 0.2F * size) + 0.5F;
  Stroke stroke = pointed ? stroke_solid(ui_role(ui, COLOR_ACCENT)->strong, 1)
                          : (Stroke){ui->theme->text_muted, 1, LINE_DOTTED};
  if (pointed || !use) scene_line(ui->scene, (Point){left, y}, (Point){right, y}, stroke);
}

void terms_mark(Ui *ui, Terms *terms, int first_shape) {
  TextPieces pieces = {0};
  const char *text = join_texts(ui, first_shape, &pieces);
  for (int i = 0, at = 0; i < pieces.count; i++) {
    const TextPiece *piece = &pieces.items[i];
    for (at = int_max(at, piece->start); at < piece->end; at++) {
      int length, use = 0;
      const Term *term =
          glossary_term_at(terms->glossary, text, at, piece->shape.text_style.font, &length);
      if (!term) continue;
      for (int j = 0; j < terms->seen.count; j++) use += terms->seen.items[j] == term;
      ARRAY_PUSH(ui->arena, terms->seen, term);
      for (int j = i; j < pieces.count && pieces.items[j].start < at + length; j++)
        mark_part(ui, terms, term, &pieces.items[j], at, at + length, use);
      at += length - 1;
    }
  }
}

void terms_explain(Ui *ui, const Terms *terms) {
  const Term *term = terms->pointed;
  if (!term) return;
  Text detail = {.arena = ui->arena};
  if (*term->also) text_printf(&detail, "Also: %s. ", term->also);
  if (term->lesson) text_printf(&detail, "Lesson\u00A0%d.", term->lesson->number);
  ui_callout(ui, terms->anchor, arena_printf(ui->arena, "%s: %s", term->name, term->meaning),
             text_string(&detail));
}
