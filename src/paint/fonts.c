// Shaping a line takes a tenth of a millisecond, and a figure has thousands, so lines are cached.
// The built-in fonts are set without kerning or ligatures, which keeps digits in columns and code
// as it was typed. So their letters do not affect each other, and are cached one by one.
#include "paint/fonts.h"

#include <raqm.h>
#include <string.h>
#include <utf8proc.h>
#include FT_ADVANCES_H

#include "base/hash.h"
#include "base/platform/host.h"
#include "base/platform/thread.h"
#include "base/text.h"
#include "base/utf8.h"
#include "paint/faces.h"

enum { LETTER_COUNT = 0x2400, LINE_SLOTS = 4096, MOST_CACHED_GLYPHS = 1 << 16 };

typedef struct {
  bool known;
  uint16_t index;  // 0 if the character has to be shaped with its neighbours.
  float advance;
} Letter;

typedef struct CachedLine {
  struct CachedLine *next;
  const char *text;
  Font font;
  bool right_to_left;
  GlyphLine line;
} CachedLine;

static Mutex lock = MUTEX_INITIALIZER;
static Letter letters[FONT_COUNT][LETTER_COUNT];
static struct {
  Arena *arena;
  CachedLine *slots[LINE_SLOTS];
  int glyph_count;
} cache;
static struct {
  Arena *arena;
  ARRAY(uint32_t) characters;
  int reported;
} missing;

static const utf8proc_property_t *property_of(uint32_t character) {
  return utf8proc_get_property((utf8proc_int32_t)character);
}

static bool is_mark(uint32_t character) {
  int category = property_of(character)->category;
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static uint32_t next_character(const char **text) {
  uint32_t character = utf8_next(text);
  if (character <= 0x7F) return character < ' ' || character == 0x7F ? ' ' : character;
  return utf8_is_printable(character) ? character : UTF8_REPLACEMENT;
}

// NULL if the character has to be shaped with its neighbours.
static const Letter *next_letter(const char **text, Font font) {
  uint32_t character = next_character(text);
  if (character >= LETTER_COUNT) return NULL;
  Letter *letter = &letters[font][character];
  if (!letter->known && !is_mark(character) && !property_of(character)->ignorable) {
    FT_Face face = faces_built_in(font)->shaped;
    FT_Fixed advance = 0;
    letter->index = (uint16_t)FT_Get_Char_Index(face, character);
    FT_Get_Advance(face, letter->index, FT_LOAD_NO_SCALE, &advance);
    letter->advance = (float)advance / (float)face->units_per_EM;
  }
  letter->known = true;
  return letter->index ? letter : NULL;
}

// Negative unless every character is a Letter.
static float plain_width(const char *text, Font font) {
  float width = 0;
  while (*text) {
    const Letter *letter = next_letter(&text, font);
    if (!letter) return -1;
    width += letter->advance;
  }
  return width;
}

static GlyphLine plain_line(Arena *arena, const char *text, Font font) {
  GlyphLine line = {.glyphs = ARENA_ARRAY(arena, Glyph, strlen(text))};
  for (const char *at = text; *at;) {
    int start = (int)(at - text);
    const Letter *letter = next_letter(&at, font);
    line.glyphs[line.count++] =
        (Glyph){faces_built_in(font), letter->index,  line.width,
                letter->advance,      .start = start, .end = (int)(at - text)};
    line.width += letter->advance;
  }
  return line;
}

static void note_missing(uint32_t character) {
  for (int i = 0; i < missing.characters.count; i++)
    if (missing.characters.items[i] == character) return;
  if (!missing.arena) missing.arena = arena_new();
  ARRAY_PUSH(missing.arena, missing.characters, character);
}

// A word keeps to one face where it can, since letters join only within a face.
static const Face *choose_face(Font font, uint32_t character, const Face *previous) {
  const Face *own = faces_built_in(font);
  if (property_of(character)->ignorable || (is_mark(character) && face_has(previous, character)))
    return previous;
  if (face_has(own, character)) return own;
  if (face_has(previous, character)) return previous;
  const Face *fallback = faces_fallback(font, character);
  if (!fallback) note_missing(character);
  return fallback ? fallback : own;
}

static GlyphLine shape(Arena *arena, const char *text, Font font, bool right_to_left) {
  Arena *scratch = arena_new();
  int count = utf8_count(text, INT32_MAX);
  uint32_t *characters = ARENA_ARRAY(scratch, uint32_t, count);
  const Face **faces = ARENA_ARRAY(scratch, const Face *, count);
  int *starts = ARENA_ARRAY(scratch, int, count + 1);
  const char *at = text;
  for (int i = 0; i < count; starts[++i] = (int)(at - text)) {
    characters[i] = next_character(&at);
    faces[i] = choose_face(font, characters[i], i ? faces[i - 1] : faces_built_in(font));
  }

  raqm_t *shaper = raqm_create();
  raqm_set_text(shaper, characters, (size_t)count);
  raqm_set_par_direction(shaper, right_to_left ? RAQM_DIRECTION_RTL : RAQM_DIRECTION_LTR);
  for (int i = 0; i < count; i++)
    raqm_set_freetype_face_range(shaper, faces[i]->shaped, (size_t)i, 1);
  raqm_set_freetype_load_flags(shaper, FT_LOAD_NO_HINTING | FT_LOAD_COLOR);
  size_t glyph_count = 0;
  const raqm_glyph_t *glyphs = raqm_layout(shaper) ? raqm_get_glyphs(shaper, &glyph_count) : NULL;

  bool *starts_cluster = ARENA_ARRAY(scratch, bool, count);
  for (size_t i = 0; i < glyph_count; i++) starts_cluster[glyphs[i].cluster] = true;
  GlyphLine line = {.glyphs = ARENA_ARRAY(arena, Glyph, glyph_count)};
  for (size_t i = 0; i < glyph_count; i++) {
    raqm_glyph_t glyph = glyphs[i];
    int first = (int)glyph.cluster, end = first + 1;
    while (end < count && !starts_cluster[end]) end++;
    if (end == first + 1 && property_of(characters[first])->ignorable) continue;
    float unit = faces[first]->unit, advance = unit * (float)glyph.x_advance;
    Point offset = {unit * (float)glyph.x_offset, -unit * (float)glyph.y_offset};
    line.glyphs[line.count++] =
        (Glyph){faces[first], glyph.index, line.width, advance, offset, starts[first], starts[end]};
    line.width += advance;
  }
  raqm_destroy(shaper);
  arena_free(scratch);
  return line;
}

static void empty_cache(void) {
  arena_free(cache.arena);
  memset(&cache, 0, sizeof cache);
}

// It lives until the lock is let go.
static GlyphLine shaped_line(const char *text, Font font, bool right_to_left) {
  CachedLine **slot = &cache.slots[hash_text(HASH_START, text) % LINE_SLOTS];
  for (const CachedLine *known = *slot; known; known = known->next)
    if (known->font == font && known->right_to_left == right_to_left &&
        text_equal(known->text, text))
      return known->line;
  if (cache.glyph_count > MOST_CACHED_GLYPHS) empty_cache();
  if (!cache.arena) cache.arena = arena_new();
  CachedLine cached = {*slot, arena_strdup(cache.arena, text), font, right_to_left,
                       shape(cache.arena, text, font, right_to_left)};
  *slot = arena_copy(cache.arena, &cached, sizeof cached);
  cache.glyph_count += 1 + cached.line.count;
  return cached.line;
}

// Word by word, since nothing joins across a space, and the same words come back in other lines.
static float shaped_width(const char *text, Font font) {
  Arena *scratch = arena_new();
  float width = 0;
  for (size_t length; *text; text += length) {
    length = *text == ' ' ? 1 : strcspn(text, " ");
    const char *word = arena_strndup(scratch, text, length);
    float plain = plain_width(word, font);
    width += plain >= 0 ? plain : shaped_line(word, font, false).width;
  }
  arena_free(scratch);
  return width;
}

GlyphLine fonts_shape(Arena *arena, const char *text, Font font, bool right_to_left) {
  mutex_lock(&lock);
  bool plain = !right_to_left && plain_width(text, font) >= 0;
  GlyphLine line = plain ? plain_line(arena, text, font) : shaped_line(text, font, right_to_left);
  if (!plain) line.glyphs = arena_copy(arena, line.glyphs, sizeof(Glyph) * (size_t)line.count);
  mutex_unlock(&lock);
  return line;
}

float fonts_measure(const char *text, Font font, float size) {
  mutex_lock(&lock);
  float width = plain_width(text, font);
  if (width < 0) width = shaped_width(text, font);
  mutex_unlock(&lock);
  return width * size;
}

bool fonts_is_plain(const char *text, Font font) {
  mutex_lock(&lock);
  bool plain = plain_width(text, font) >= 0;
  mutex_unlock(&lock);
  return plain;
}

const char *fonts_missing_notice(Arena *arena) {
  mutex_lock(&lock);
  int count = missing.characters.count - missing.reported;
  uint32_t first = count ? missing.characters.items[missing.reported] : 0;
  missing.reported += count;
  mutex_unlock(&lock);
  if (!count) return NULL;
  utf8proc_uint8_t bytes[5] = {0};
  utf8proc_encode_char((utf8proc_int32_t)first, bytes);
  const char *others =
      count > 1 ? arena_printf(arena, " or %s", text_count(arena, count - 1, "other character"))
                : "";
  if (host_is_browser())
    return arena_printf(arena,
                        "the browser cannot draw %s (U+%04X)%s here, so boxes may show instead; "
                        "the desktop app can",
                        (const char *)bytes, first, others);
  return arena_printf(arena,
                      "no font on this machine has %s (U+%04X)%s, so boxes may show instead; "
                      "install a font for that script, such as Noto",
                      (const char *)bytes, first, others);
}

void fonts_release(void) {
  empty_cache();
  arena_free(missing.arena);
  memset(&missing, 0, sizeof missing);
  faces_release();
}
