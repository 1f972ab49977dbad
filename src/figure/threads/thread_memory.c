#include "figure/threads/thread_memory.h"

#include "base/integers.h"
#include "figure/paragraph.h"

// In sizes of text.
static const float CELL_HEIGHT = 1.75F, INDEX_HEIGHT = 1.45F, STRIP_GAP = 0.4F, CELL_GAP = 0.2F,
                   DOTS_WIDTH = 0.9F;
static const float CELL_PADDING = 0.6F, WIDE_PADDING = 0.95F, INDEX_PADDING = 0.45F,
                   WIDEST_CELL = 5, LABEL_GAP = 0.6F;

static float size_of(const ThreadPanel *panel) {
  return (panel->size + panel->least_size) / 2;
}

float thread_memory_strip_height(const ThreadPanel *panel) {
  return roundf((CELL_HEIGHT + STRIP_GAP) * size_of(panel) + INDEX_HEIGHT * panel->label_size);
}

static bool is_used(const BlockView *view, int array) {
  for (int thread = 0; thread < view->history->threads; thread++)
    for (int i = 0; i < view->accesses[thread].count; i++)
      if (view->history->log->cells.items[view->accesses[thread].items[i]->cell].array == array)
        return true;
  return false;
}

int thread_memory_count_used(const BlockView *view) {
  int count = 0;
  for (int array = 0; array < view->history->log->arrays.count; array++)
    count += is_used(view, array);
  return count;
}

static void mark_uses(uint8_t *uses, AccessList accesses) {
  for (int i = 0; i < accesses.count; i++) uses[accesses.items[i]->cell] |= accesses.items[i]->use;
}

// Takes up to `room` more of an array's cells, in order, where `uses` has them.
static int take_used(const int *cells, int count, const uint8_t *uses, bool *taken, int room) {
  int added = 0;
  for (int i = 0; i < count && added < room; i++) {
    if (taken[i] || !uses[cells[i]]) continue;
    taken[i] = true;
    added++;
  }
  return added;
}

// From the start if they are near it, and else from the first that is taken, with those before them
// last.
static void take_neighbours(bool *taken, int count, int room, int capacity) {
  int first = 0, last = count - 1;
  while (first < count && !taken[first]) first++;
  while (last >= 0 && !taken[last]) last--;
  if (last < capacity) first = 0;
  for (int i = 0; i < count && room > 0; i++) {
    int at = first + i < count ? first + i : count - 1 - i;
    room -= !taken[at];
    taken[at] = true;
  }
}

// Pointing moves the cells only if it has to.
static IntArray choose_cells(Arena *arena, const ThreadMemory *memory, const uint8_t *in_sight,
                             int array, int capacity) {
  const Grouping *all = &memory->table->panel->view->history->cells;
  const int *cells = all->members + all->starts[array];
  int count = all->starts[array + 1] - all->starts[array];
  bool *taken = ARENA_ARRAY(arena, bool, count + 1), lacks_pointed = false;
  const ThreadPanel *panel = memory->table->panel;
  if (panel->scrolled_array == array + 1)
    for (int i = 0; i < int_min(count, capacity); i++)
      taken[int_clamp(panel->first_cell, 0, int_max(0, count - capacity)) + i] = true;
  else
    take_neighbours(taken, count, capacity - take_used(cells, count, in_sight, taken, capacity),
                    capacity);
  for (int i = 0; i < count; i++)
    lacks_pointed |= !taken[i] && (memory->uses[cells[i]] || memory->later_uses[cells[i]]);
  if (lacks_pointed && panel->pointed.thread >= 0 && panel->scrolled_array != array + 1) {
    memset(taken, 0, (size_t)count);
    int room = capacity - take_used(cells, count, memory->uses, taken, capacity);
    take_neighbours(taken, count, room - take_used(cells, count, memory->later_uses, taken, room),
                    capacity);
  }
  IntArray chosen = {0};
  for (int i = 0; i < count; i++)
    if (taken[i]) ARRAY_PUSH(arena, chosen, cells[i]);
  return chosen;
}

static void add_strip(Arena *arena, ThreadMemory *memory, MeasureText measure,
                      const uint8_t *in_sight, int array) {
  const ThreadPanel *panel = memory->table->panel;
  const BlockHistory *history = panel->view->history;
  float height = thread_memory_strip_height(panel), left = memory->table->label_width,
        em = measure("0", FONT_MONO, 1);
  MemoryStrip strip = {
      .array = array,
      .area = {memory->area.x + left, memory->area.y + height * (float)memory->strips.count,
               memory->area.width - left, height},
      .total = history->cells.starts[array + 1] - history->cells.starts[array]};
  int columns = int_max(history->array_ranges[array].columns, 2);
  float for_value = em * (float)columns + (columns > 2 ? WIDE_PADDING : CELL_PADDING);
  float for_index =
      (measure("0", FONT_REGULAR, 1) * (float)history->index_columns[array] + INDEX_PADDING) *
      panel->label_size;
  float needed = fmaxf(for_value * panel->least_size, for_index);
  if (needed * (float)strip.total > strip.area.width)
    strip.area.width -= DOTS_WIDTH * size_of(panel);
  strip.cells =
      choose_cells(arena, memory, in_sight, array, int_max(1, (int)(strip.area.width / needed)));
  strip.cell_width = fminf(strip.area.width / (float)int_max(strip.cells.count, 1),
                           fmaxf(needed, WIDEST_CELL * size_of(panel)));
  strip.size = float_clamp(floorf(strip.cell_width / for_value), panel->least_size, size_of(panel));
  strip.characters = columns + (int)((strip.cell_width / strip.size - for_value) / em + 0.01F);
  while (strip.cells.count &&
         history->cells.members[history->cells.starts[array] + strip.first] != strip.cells.items[0])
    strip.first++;
  ARRAY_PUSH(arena, memory->strips, strip);
}

// 0 for the arrays that matter most.
static int rank_of(const ThreadMemory *memory, int array) {
  const ThreadPanel *panel = memory->table->panel;
  const BlockHistory *history = panel->view->history;
  if (is_used(panel->view, array)) return 0;
  for (int i = history->cells.starts[array]; i < history->cells.starts[array + 1]; i++)
    if (memory->later_uses[history->cells.members[i]]) return 1;
  return history->log->arrays.items[array].space == SPACE_SHARED ? 2 : 3;
}

ThreadMemory thread_memory_lay_out(Arena *arena, const ThreadTable *table, MeasureText measure,
                                   Rect area) {
  enum { RANKS = 4 };
  const ThreadPanel *panel = table->panel;
  const BlockView *view = panel->view;
  const ThreadLog *log = view->history->log;
  ThreadMemory memory = {.table = table,
                         .area = area,
                         .later_uses = ARENA_ARRAY(arena, uint8_t, log->cells.count + 1)};
  uint8_t *in_sight = memory.uses = ARENA_ARRAY(arena, uint8_t, log->cells.count + 1);
  for (int i = 0; i < table->thread_count; i++)
    mark_uses(in_sight, view->accesses[table->first_thread + i]);
  if (panel->pointed.thread >= 0) {
    mark_uses(memory.uses = ARENA_ARRAY(arena, uint8_t, log->cells.count + 1),
              view->accesses[panel->pointed.thread]);
    mark_uses(memory.later_uses, block_view_later_accesses(arena, view, panel->pointed.thread));
  }
  bool *shown = ARENA_ARRAY(arena, bool, log->arrays.count + 1);
  int room = (int)(area.height / thread_memory_strip_height(panel) + 0.01F);
  for (int rank = 0; rank < RANKS; rank++)
    for (int array = 0; array < log->arrays.count && room > 0; array++)
      if (!shown[array] && (shown[array] = rank_of(&memory, array) == rank)) room--;
  for (int array = 0; array < log->arrays.count; array++)
    if (shown[array]) add_strip(arena, &memory, measure, in_sight, array);
  return memory;
}

static Rect cell_box(const ThreadMemory *memory, const MemoryStrip *strip, int position) {
  float size = size_of(memory->table->panel);
  return (Rect){roundf(strip->area.x + strip->cell_width * (float)position) + 0.5F,
                roundf(strip->area.y) + 0.5F, roundf(strip->cell_width - CELL_GAP * size),
                roundf(CELL_HEIGHT * size)};
}

static void draw_cell(Scene *scene, const Theme *theme, const ThreadMemory *memory,
                      const MemoryStrip *strip, int position) {
  const ThreadPanel *panel = memory->table->panel;
  const ThreadLog *log = panel->view->history->log;
  int number = strip->cells.items[position], use = memory->uses[number],
      later = memory->later_uses[number];
  const ThreadCell *cell = &log->cells.items[number];
  const Shades *shades =
      cell->is_outside ? &theme->roles[COLOR_FAULT] : thread_use_shades(theme, use ? use : later);
  bool is_strong = use && panel->pointed.thread >= 0;
  Value value = panel->view->cells[number];
  Rect box = cell_box(memory, strip, position);
  float size = size_of(panel),
        radius = log->arrays.items[strip->array].space == SPACE_SHARED ? 0.35F * size : 0;
  Stroke outline = use || later || cell->is_outside ? stroke_solid(shades->strong, 1.5F)
                                                    : stroke_solid(theme->border_strong, 1);
  if (!use && (later || !value.type)) outline.style = LINE_DASHED;
  if (number == panel->pointed.cell)
    outline = stroke_solid(theme->roles[COLOR_HIGHLIGHT].strong, 2);
  scene_rect(scene, box, radius,
             is_strong ? shades->strong
             : use     ? shades->tint
             : later   ? shades->wash
                       : theme->surface,
             outline);
  Point at = {rect_center(box).x, text_baseline(rect_center(box).y, strip->size)};
  if (value.type || cell->is_outside)
    scene_text(scene, at,
               cell->is_outside ? "×" : thread_number_text(scene->arena, value, strip->characters),
               text_style(FONT_MONO, strip->size,
                          is_strong          ? shades->on_strong
                          : cell->is_outside ? shades->text
                                             : theme->text,
                          ALIGN_CENTER));
  at.y = text_baseline(rect_bottom(box) + INDEX_HEIGHT * panel->label_size / 2, panel->label_size);
  if (*cell->index)
    scene_text(scene, at, block_history_short_index(scene->arena, cell),
               text_style(FONT_REGULAR, panel->label_size,
                          use || later ? shades->text : theme->text_muted, ALIGN_CENTER));
  const ThreadCell *before = position ? &log->cells.items[strip->cells.items[position - 1]] : NULL;
  // Cells are left out here.
  if (before && cell->offset - before->offset >= 2 * value_type_size(before->type))
    scene_rect(scene,
               (Rect){box.x - CELL_GAP * size / 2 - 0.75F, box.y - 2, 1.5F,
                      box.height + INDEX_HEIGHT * panel->label_size},
               0, theme->text_muted, NO_STROKE);
}

// After an array of which only some cells are shown.
static void draw_dots(Scene *scene, const Theme *theme, Rect area) {
  enum { DOTS = 3 };
  float size = area.width / (2 * DOTS - 1);
  for (int i = 0; i < DOTS; i++)
    scene_ellipse(scene,
                  (Rect){area.x + 2 * size * (float)i, rect_center(area).y - size / 2, size, size},
                  theme->text_muted, NO_STROKE);
}

void thread_memory_draw(Scene *scene, const Theme *theme, const ThreadMemory *memory) {
  const ThreadPanel *panel = memory->table->panel;
  float size = size_of(panel), width = memory->table->label_width - LABEL_GAP * size;
  for (const MemoryStrip *strip = memory->strips.items;
       strip < memory->strips.items + memory->strips.count; strip++) {
    const ThreadArray *array = &panel->view->history->log->arrays.items[strip->array];
    Rect box = cell_box(memory, strip, 0);
    if (panel->pointed.name && text_equal(panel->pointed.name, array->name))
      scene_rect(scene,
                 (Rect){memory->area.x, box.y - 3, memory->area.width, strip->area.height - 2}, 3,
                 theme->roles[COLOR_HIGHLIGHT].tint, NO_STROKE);
    Point at = {memory->area.x + width, text_baseline(rect_center(box).y, size)};
    scene_text(scene, at,
               paragraph_shorten(scene->arena, scene->measure, array->name, FONT_MONO, size, width),
               text_style(FONT_MONO, size, theme->text, ALIGN_RIGHT));
    at.y =
        text_baseline(rect_bottom(box) + INDEX_HEIGHT * panel->label_size / 2, panel->label_size);
    scene_text(scene, at, array->space == SPACE_SHARED ? "shared" : "global",
               text_style(FONT_REGULAR, panel->label_size, theme->text_muted, ALIGN_RIGHT));
    for (int i = 0; i < strip->cells.count; i++) draw_cell(scene, theme, memory, strip, i);
    if (strip->cells.count < strip->total)
      draw_dots(scene, theme,
                (Rect){rect_right(strip->area), box.y, DOTS_WIDTH * size, box.height});
  }
}

int thread_memory_cell_at(const ThreadMemory *memory, Point point) {
  for (const MemoryStrip *strip = memory->strips.items;
       strip < memory->strips.items + memory->strips.count; strip++)
    for (int i = 0; i < strip->cells.count; i++)
      if (rect_contains(cell_box(memory, strip, i), point)) return strip->cells.items[i];
  return -1;
}
