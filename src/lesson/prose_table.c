// Columns get the width of their longest word, and share the rest by how much more they would like.
#include "lesson/prose_table.h"

#include "figure/paragraph.h"
#include "lesson/markdown.h"
#include "lesson/prose_passage.h"

// In sizes of the text. Spare room widens each column by up to ROOMY.
static const float PADDING_X = 0.5F, PADDING_Y = 0.28F, ROOMY = 3, SLACK = 0.1F;
static const float RULE = 0.055F, SMALLEST_SCALE = 0.8F;

typedef struct {
  Scene *scene;
  const Theme *theme;
  const ProseTable *table;
  ProseStyle style;
  Rect area;
  float widths[MARKDOWN_MOST_COLUMNS];
  bool mirrored;  // Its heading reads from right to left.
} TableLayout;

static Passage cell_passage(const TableLayout *layout, int row, int column) {
  const ProseTable *table = layout->table;
  Passage passage =
      prose_passage(layout->scene, layout->theme, &table->cells[row * table->columns + column],
                    layout->style, layout->area.width / (float)table->columns);
  // A column has one alignment, whichever way each of its cells reads.
  bool is_against = (passage.direction == RIGHT_TO_LEFT) != layout->mirrored;
  for (int i = 0; i < passage.spans.count; i++)
    passage.spans.items[i].style.align =
        is_against ? ALIGN_RIGHT - table->aligns[column] : table->aligns[column];
  return passage;
}

// Returns how many times too wide the table is if no word is broken; less than 1 if it fits.
static float share_width(TableLayout *layout) {
  int columns = layout->table->columns;
  float size = layout->style.size, padding = (2 * PADDING_X + SLACK) * size;
  float least[MARKDOWN_MOST_COLUMNS] = {0}, most[MARKDOWN_MOST_COLUMNS] = {0};
  float all_least = 0, all_most = 0, room = layout->area.width;
  for (int column = 0; column < columns; column++) {
    for (int row = 0; row < layout->table->rows; row++) {
      Passage passage = cell_passage(layout, row, column);
      float word, line;
      passage_widths(&passage, &word, &line);
      least[column] = fmaxf(least[column], word + padding);
      most[column] = fmaxf(most[column], line + padding);
      layout->mirrored |= !row && !column && passage.direction == RIGHT_TO_LEFT;
    }
    all_least += least[column];
    all_most += most[column];
  }
  for (int i = 0; i < columns; i++)
    layout->widths[i] =
        all_most <= room ? most[i] + fminf(ROOMY * size, (room - all_most) / (float)columns)
        : all_least >= room
            ? least[i] * room / all_least
            : least[i] + (most[i] - least[i]) * (room - all_least) / (all_most - all_least);
  return all_least / room;
}

// Its height is set once the row's is known. Returns what it needs.
static float draw_cell(const TableLayout *layout, int row, int column, Point corner) {
  Scene *scene = layout->scene;
  float size = layout->style.size, line_height = paragraph_line_height(size);
  Rect box = {corner.x, corner.y, layout->widths[column], line_height};
  Point start = {box.x + fminf(PADDING_X * size, box.width / 4), box.y + PADDING_Y * size};
  float width = box.width - 2 * (start.x - box.x), y = start.y;
  ARRAY_PUSH(scene->arena, scene->shapes,
             (Shape){.kind = SHAPE_RECT,
                     .bounds = box,
                     .fill = row ? NO_COLOR : layout->theme->roles[COLOR_ACCENT].wash,
                     .anchor = start,
                     .text_style = text_style(FONT_REGULAR, size, layout->style.color,
                                              layout->table->aligns[column]),
                     .in_right_to_left_line = layout->mirrored,
                     .table_part = TABLE_CELL});
  Passage passage = cell_passage(layout, row, column);
  for (PassageLine line = {0}; passage_next_line(&passage, &line, width); y += line_height)
    passage_draw_line(scene, &passage, line, start.x, width,
                      text_baseline(y + line_height / 2, size));
  return y - box.y + PADDING_Y * size;
}

static float draw_row(const TableLayout *layout, int row, float top) {
  Scene *scene = layout->scene;
  const ProseTable *table = layout->table;
  float size = layout->style.size, width = 0;
  for (int i = 0; i < table->columns; i++) width += layout->widths[i];
  float left = layout->mirrored ? rect_right(layout->area) - width : layout->area.x, x = left;
  float height = paragraph_line_height(size) + 2 * PADDING_Y * size;
  int first_shape = scene->shapes.count;
  for (int i = 0; i < table->columns; i++) {
    int column = layout->mirrored ? table->columns - 1 - i : i;
    height = fmaxf(height, draw_cell(layout, row, column, (Point){x, top}));
    x += layout->widths[column];
  }
  height = ceilf(height);
  for (int i = first_shape; i < scene->shapes.count; i++)
    if (scene->shapes.items[i].table_part) scene->shapes.items[i].bounds.height = height;
  bool is_last = row + 1 == table->end_row;
  scene_line(scene, (Point){left, top + height}, (Point){x, top + height},
             stroke_solid(row && !is_last ? layout->theme->border : layout->theme->border_strong,
                          RULE * size));
  ARRAY_LAST(scene->shapes).table_part = is_last ? TABLE_LAST_RULE : TABLE_RULE;
  return height;
}

float prose_table_draw(Scene *scene, const Theme *theme, Rect area, const ProseTable *table,
                       ProseStyle style) {
  TableLayout layout = {
      .scene = scene, .theme = theme, .table = table, .style = style, .area = area};
  float excess = share_width(&layout), y = area.y;
  // Smaller type is better than a broken word.
  if (excess > 1) {
    layout.style.size *= fmaxf(SMALLEST_SCALE, 1 / excess);
    share_width(&layout);
  }
  for (int row = 0; row < table->end_row; row = row ? row + 1 : table->first_row)
    y += draw_row(&layout, row, y);
  return y - area.y + PADDING_Y * style.size;
}
