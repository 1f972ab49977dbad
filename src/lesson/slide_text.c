#include "lesson/slide_text.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "lesson/column.h"
#include "lesson/prose_passage.h"

// In sizes of the text.
static const float PROSE_GAP = 0.7F, WORDS_GAP = 0.35F, ITEM_GAP = 0.25F, LABEL_SCALE = 0.8F,
                   LISTING_INDENT = 1, TABLE_COLUMN = 8;
static const float SHRINKING = 0.97F, TALLEST_PICTURE = 0.62F;  // The last of the area's height.
// A sheet that this share of a paragraph would have filled is better than one left half empty.
static const float LEAST_FILLED = 0.5F;

static void add_part(Arena *arena, Sheet *sheet, SheetPart part) {
  for (int i = 0; i < part.prose.count; i++) part.prose.items[i].keeps_size = true;
  if (part.prose.count) ARRAY_PUSH(arena, sheet->parts, part);
}

void sheet_add_words(Arena *arena, Sheet *sheet, const char *words, Font font, float scale,
                     Color color) {
  if (!words || !*words) return;
  ProseBlock block = {0};
  Prose prose = {0};
  ARRAY_PUSH(arena, block.spans, (ProseSpan){.text = words, .font = font});
  ARRAY_PUSH(arena, prose, block);
  add_part(arena, sheet, (SheetPart){prose, color, scale, WORDS_GAP});
}

void sheet_add_prose(Arena *arena, Sheet *sheet, const Prose *prose, Color color) {
  add_part(arena, sheet, (SheetPart){prose_for_slides(arena, prose), color, 1, PROSE_GAP});
}

void sheet_add_item(Arena *arena, Sheet *sheet, const char *marker, const Prose *prose,
                    Color color) {
  Prose item = prose_for_slides(arena, prose);
  for (int i = 0; i < item.count; i++) item.items[i].depth++;
  if (item.count && marker) item.items[0].marker = marker;
  add_part(arena, sheet, (SheetPart){item, color, 1, ITEM_GAP});
}

void sheet_append(Arena *arena, Sheet *sheet, const Sheet *more) {
  for (int i = 0; i < more->parts.count; i++) ARRAY_PUSH(arena, sheet->parts, more->parts.items[i]);
}

static float draw_part(Scene *scene, const Theme *theme, const Sheet *sheet, SheetPart part,
                       float top) {
  Prose prose = {0};
  for (int i = 0; i < part.prose.count; i++) {
    ARRAY_PUSH(scene->arena, prose, part.prose.items[i]);
    ARRAY_LAST(prose).tallest = TALLEST_PICTURE * sheet->area.height;
  }
  return prose_draw(scene, theme, (Rect){sheet->area.x, top, sheet->area.width, 0}, &prose,
                    (ProseStyle){sheet->values, part.scale * sheet->size, part.color});
}

float sheet_draw(Scene *scene, const Theme *theme, const Sheet *sheet) {
  Column column = {scene, theme, sheet->area, sheet->size};
  column_add_words(&column, sheet->label, FONT_BOLD, LABEL_SCALE, theme->roles[COLOR_ACCENT].text);
  column_add_words(&column, sheet->title, FONT_BOLD, sheet->title_scale, theme->text);
  for (int i = 0; i < sheet->parts.count; i++) {
    if (i > 0) column.rest.y += sheet->parts.items[i - 1].gap * sheet->size;
    column.rest.y += draw_part(scene, theme, sheet, sheet->parts.items[i], column.rest.y);
  }
  return column.rest.y - sheet->area.y;
}

float sheet_height(MeasureText measure, const Theme *theme, const Sheet *sheet) {
  Arena *scratch = arena_new();
  float height = sheet_draw(scene_new(scratch, measure, 1, 1, NO_COLOR), theme, sheet);
  arena_free(scratch);
  return height;
}

bool sheet_fit(MeasureText measure, const Theme *theme, Sheet *sheet, float least) {
  for (;;) {
    float excess = sheet_height(measure, theme, sheet) / sheet->area.height;
    if (excess <= 1) return true;
    if (sheet->size <= least) return false;
    // A height goes at most with the square of the size.
    sheet->size = fmaxf(least, sheet->size * fminf(SHRINKING, 1 / sqrtf(excess)));
  }
}

// What is being split: the sheet being filled, and the part that is next to go on it.
typedef struct {
  Arena *arena, *scratch;
  MeasureText measure;
  const Theme *theme;
  Sheet sheet;
  SheetPart part;
  float room;  // That is left on the sheet.
} Splitter;

static bool fits(const Splitter *splitter, Prose prose) {
  SheetPart part = splitter->part;
  part.prose = prose;
  Scene *scene = scene_new(splitter->scratch, splitter->measure, 1, 1, NO_COLOR);
  return draw_part(scene, splitter->theme, &splitter->sheet, part, 0) <= splitter->room;
}

// The bytes from `from` up to `to` of a paragraph. A value or a formula counts as one.
static ProseBlock words_between(Arena *arena, ProseBlock whole, int from, int to) {
  ProseBlock block = whole;
  block.spans.items = NULL;
  block.spans.count = block.spans.capacity = 0;
  if (from > 0) block.marker = NULL;
  for (int i = 0, at = 0; i < whole.spans.count; i++) {
    ProseSpan span = whole.spans.items[i];
    bool is_words = span.text && !span.formula;
    int length = is_words ? (int)strlen(span.text) : 1;
    int start = int_max(from - at, 0), end = int_min(to - at, length);
    at += length;
    if (start >= end) continue;
    if (is_words) span.text = arena_strndup(arena, span.text + start, (size_t)(end - start));
    ARRAY_PUSH(arena, block.spans, span);
  }
  return block;
}

// The places where a paragraph may be cut, as words_between counts: after each sentence, or else
// each word, or else each character.
static IntArray cuts_of(Arena *arena, const ProseBlock *block, int fineness) {
  IntArray cuts = {0};
  for (int i = 0, at = 0; i < block->spans.count; i++) {
    const ProseSpan *span = &block->spans.items[i];
    const char *text = span->text && !span->formula ? span->text : "?";
    for (const char *next = text; *next;) {
      const char *before = next;
      bool is_space = utf8_next(&next) == ' ';
      if (fineness > 1 ||
          (is_space && (fineness > 0 || (before > text && strchr(".?!:", before[-1])))))
        ARRAY_PUSH(arena, cuts, at + (int)(next - text));
    }
    at += (int)strlen(text);
  }
  return cuts;
}

// Moves as much of the part's first paragraph as fits into `taken`. False if none does.
static bool take_words(Splitter *splitter, Prose *taken) {
  enum { FINENESSES = 3 };
  Arena *arena = splitter->arena;
  ProseBlock block = splitter->part.prose.items[0];
  if (block.table || block.picture || block.is_formula || block.listing) return false;
  for (int fineness = 0; fineness < FINENESSES; fineness++) {
    IntArray cuts = cuts_of(splitter->scratch, &block, fineness);
    int low = 0, high = cuts.count;
    while (low < high) {
      int middle = (low + high + 1) / 2;
      ProseBlock start = words_between(splitter->scratch, block, 0, cuts.items[middle - 1]);
      if (fits(splitter, (Prose){&start, 1, 1}))
        low = middle;
      else
        high = middle - 1;
    }
    if (low == 0) continue;
    ARRAY_PUSH(arena, *taken, words_between(arena, block, 0, cuts.items[low - 1]));
    splitter->part.prose =
        prose_slice(arena, &splitter->part.prose, 0, prose_pieces(&splitter->part.prose));
    splitter->part.prose.items[0] = words_between(arena, block, cuts.items[low - 1], INT32_MAX);
    return true;
  }
  return false;
}

// The most of the part that fits on the sheet, which the part then lacks. An empty sheet takes
// something.
static Prose take(Splitter *splitter) {
  enum { MOST_PIECES = 64 };  // More than any sheet has lines.
  Prose *prose = &splitter->part.prose, taken = {0};
  int pieces = prose_pieces(prose), low = 0, high = int_min(pieces, MOST_PIECES);
  while (low < high) {
    int middle = (low + high + 1) / 2;
    if (fits(splitter, prose_slice(splitter->scratch, prose, 0, middle)))
      low = middle;
    else
      high = middle - 1;
  }
  if (low == 0 &&
      (splitter->room > LEAST_FILLED * splitter->sheet.area.height ||
       !splitter->sheet.parts.count) &&
      take_words(splitter, &taken))
    return taken;
  if (low == 0 && !splitter->sheet.parts.count) low = 1;
  taken = prose_slice(splitter->arena, prose, 0, low);
  *prose = prose_slice(splitter->arena, prose, low, pieces - low);
  return taken;
}

Sheets sheet_split(Arena *arena, MeasureText measure, const Theme *theme, const Sheet *sheet,
                   Rect later) {
  Sheets sheets = {0};
  Sheet empty = *sheet;
  empty.parts.items = NULL;
  empty.parts.count = empty.parts.capacity = 0;
  Splitter splitter = {
      .arena = arena, .scratch = arena_new(), .measure = measure, .theme = theme, .sheet = empty};
  if (sheet->title) empty.title = arena_printf(arena, "%s (continued)", sheet->title);
  empty.area = later;
  for (int i = 0; i < sheet->parts.count; i++)
    for (splitter.part = sheet->parts.items[i]; splitter.part.prose.count;
         arena_clear(splitter.scratch)) {
      Sheet *current = &splitter.sheet;
      splitter.room = current->area.height - sheet_height(measure, theme, current) -
                      (current->parts.count ? ARRAY_LAST(current->parts).gap * sheet->size : 0);
      SheetPart part = splitter.part;
      part.prose = take(&splitter);
      if (part.prose.count) ARRAY_PUSH(arena, current->parts, part);
      if (!splitter.part.prose.count) continue;
      ARRAY_PUSH(arena, sheets, *current);
      *current = empty;
    }
  ARRAY_PUSH(arena, sheets, splitter.sheet);
  arena_free(splitter.scratch);
  return sheets;
}

static bool is_too_wide(MeasureText measure, const ProseBlock *block, float ems) {
  if (block->table) return (float)block->table->columns * TABLE_COLUMN > ems;
  if (!block->listing || !block->spans.count) return false;
  int longest = 0;
  for (const char *at = block->spans.items->text; *at; at += *at == '\n') {
    int length = (int)strcspn(at, "\n");
    longest = int_max(longest, utf8_columns(at, length));
    at += length;
  }
  return (float)longest * measure("0", FONT_MONO, PROSE_MONO_SCALE) + LISTING_INDENT > ems;
}

bool sheet_is_cramped(MeasureText measure, const Sheet *sheet) {
  for (int i = 0; i < sheet->parts.count; i++)
    for (int j = 0; j < sheet->parts.items[i].prose.count; j++)
      if (is_too_wide(measure, &sheet->parts.items[i].prose.items[j],
                      sheet->area.width / sheet->size))
        return true;
  return false;
}

const char *sheet_plain(Arena *arena, const Sheet *sheet) {
  Text text = {.arena = arena};
  for (int i = 0; i < sheet->parts.count; i++)
    text_printf(&text, "%s%s", i ? "\n" : "",
                prose_plain(arena, &sheet->parts.items[i].prose, sheet->values));
  return text_string(&text);
}
