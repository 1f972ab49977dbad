// Each Font has a list of faces, best first, and a table from character to glyph that fills as
// characters are met. One lock guards the filling; ASCII is filled first and then read without it.
#include "paint/fonts.h"

#include <cairo-ft.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "base/platform/thread.h"
#include "base/text.h"
#include "base/utf8.h"

enum { ASCII_COUNT = 128, MEASURING_SIZE = 1024, LONGEST_RUN = 128, SMALL_TEXT_PIXELS = 18 };

typedef struct {
  FcPattern *pattern;
  cairo_font_face_t *face;
  cairo_scaled_font_t *measuring;
  FontFile file;
} Face;

typedef struct {
  unsigned character;
  const Face *face;
  unsigned long index;
  float advance;  // At size 1.
} Glyph;

typedef struct {
  atomic_bool ready;
  FcPattern *request;
  FcFontSet *fallbacks;  // Sorted only when a character is missing: that takes a while.
  ARRAY(Face *) faces;
  Glyph ascii[ASCII_COUNT];
  ARRAY(Glyph) others;
} Typeface;

static Mutex lock = MUTEX_INITIALIZER;
static Arena *arena;
static Typeface typefaces[FONT_COUNT];

static const char *preferred_family(Font font) {
  return font == FONT_MONO ? "JetBrains Mono" : "Inter";
}

static FcPattern *request_for(Font font) {
  FcPattern *request = FcPatternCreate();
  const char *families[] = {preferred_family(font),
                            font == FONT_MONO ? "DejaVu Sans Mono" : "DejaVu Sans",
                            font == FONT_MONO ? "monospace" : "sans-serif"};
  for (int i = 0; i < COUNT_OF(families); i++)
    FcPatternAddString(request, FC_FAMILY, (const FcChar8 *)families[i]);
  int weight = font == FONT_BOLD     ? FC_WEIGHT_BOLD
               : font == FONT_MEDIUM ? FC_WEIGHT_MEDIUM
                                     : FC_WEIGHT_REGULAR;
  FcPatternAddInteger(request, FC_WEIGHT, weight);
  FcPatternAddInteger(request, FC_SLANT, font == FONT_ITALIC ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  FcPatternAddBool(request, FC_SCALABLE, FcTrue);
  FcConfigSubstitute(NULL, request, FcMatchPattern);
  FcDefaultSubstitute(request);
  return request;
}

static cairo_font_options_t *unhinted_options(void) {
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  return options;
}

static const char *string_of(const FcPattern *pattern, const char *property) {
  FcChar8 *value;
  if (!pattern || FcPatternGetString(pattern, property, 0, &value) != FcResultMatch) return NULL;
  return arena_strdup(arena, (const char *)value);
}

static FontFile file_of(const FcPattern *match, Font font) {
  FontFile file = {.path = string_of(match, FC_FILE), .family = string_of(match, FC_FAMILY)};
  if (match) FcPatternGetInteger(match, FC_INDEX, 0, &file.index);
  if (!file.family) file.family = "sans-serif";
  file.preferred = text_equal(file.family, preferred_family(font));
  return file;
}

// Cairo gets only the file, so that the desktop's hinting settings cannot change a picture.
static cairo_font_face_t *open_file(FontFile file) {
  if (!file.path)
    return cairo_toy_font_face_create("", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  FcPattern *pattern = FcPatternBuild(NULL, FC_FILE, FcTypeString, file.path, FC_INDEX,
                                      FcTypeInteger, file.index, (char *)NULL);
  cairo_font_face_t *face = cairo_ft_font_face_create_for_pattern(pattern);
  FcPatternDestroy(pattern);
  return face;
}

// Takes over the reference to `match`, which may be NULL.
static const Face *add_face(Font font, FcPattern *match) {
  Face *face = ARENA_NEW(arena, Face);
  face->pattern = match;
  face->file = file_of(match, font);
  face->face = open_file(face->file);
  cairo_matrix_t size, identity;
  cairo_matrix_init_scale(&size, MEASURING_SIZE, MEASURING_SIZE);
  cairo_matrix_init_identity(&identity);
  cairo_font_options_t *options = unhinted_options();
  face->measuring = cairo_scaled_font_create(face->face, &size, &identity, options);
  cairo_font_options_destroy(options);
  ARRAY_PUSH(arena, typefaces[font].faces, face);
  return face;
}

static bool covers(const FcPattern *pattern, unsigned character) {
  FcCharSet *set;
  return pattern && FcPatternGetCharSet(pattern, FC_CHARSET, 0, &set) == FcResultMatch &&
         FcCharSetHasChar(set, character);
}

static const Face *face_for(Font font, unsigned character) {
  Typeface *typeface = &typefaces[font];
  for (int i = 0; i < typeface->faces.count; i++)
    if (covers(typeface->faces.items[i]->pattern, character)) return typeface->faces.items[i];
  FcResult result;
  if (!typeface->fallbacks)
    typeface->fallbacks = FcFontSort(NULL, typeface->request, FcTrue, NULL, &result);
  for (int i = 0; typeface->fallbacks && i < typeface->fallbacks->nfont; i++) {
    FcPattern *candidate = typeface->fallbacks->fonts[i];
    if (!covers(candidate, character)) continue;
    FcPatternReference(candidate);
    return add_face(font, candidate);
  }
  return typeface->faces.items[0];
}

static Glyph look_up(const Face *face, unsigned character) {
  FcChar8 bytes[FC_UTF8_MAX_LEN];
  int length = FcUcs4ToUtf8(character, bytes), count = 0;
  cairo_glyph_t *found = NULL;
  Glyph glyph = {.character = character, .face = face};
  if (cairo_scaled_font_text_to_glyphs(face->measuring, 0, 0, (const char *)bytes, length, &found,
                                       &count, NULL, NULL, NULL) == CAIRO_STATUS_SUCCESS &&
      count > 0) {
    cairo_text_extents_t extents;
    cairo_scaled_font_glyph_extents(face->measuring, found, 1, &extents);
    glyph.index = found->index;
    glyph.advance = (float)(extents.x_advance / MEASURING_SIZE);
  }
  cairo_glyph_free(found);
  return glyph;
}

static Typeface *typeface_of(Font font) {
  Typeface *typeface = &typefaces[font];
  if (atomic_load(&typeface->ready)) return typeface;
  mutex_lock(&lock);
  if (!atomic_load(&typeface->ready)) {
    if (!arena) arena = arena_new();
    FcResult result;
    typeface->request = request_for(font);
    const Face *face = add_face(font, FcFontMatch(NULL, typeface->request, &result));
    for (unsigned code = 0; code < ASCII_COUNT; code++)
      typeface->ascii[code] = look_up(face, code < ' ' || code > '~' ? ' ' : code);
    atomic_store(&typeface->ready, true);
  }
  mutex_unlock(&lock);
  return typeface;
}

static Glyph glyph_of(Font font, unsigned character) {
  Typeface *typeface = typeface_of(font);
  if (character < ASCII_COUNT) return typeface->ascii[character];
  mutex_lock(&lock);
  int i = 0;
  while (i < typeface->others.count && typeface->others.items[i].character != character) i++;
  if (i == typeface->others.count)
    ARRAY_PUSH(arena, typeface->others, look_up(face_for(font, character), character));
  Glyph glyph = typeface->others.items[i];
  mutex_unlock(&lock);
  return glyph;
}

// Cairo stops drawing for good at a non-character.
static unsigned next_character(const char **text) {
  uint32_t character = utf8_next(text);
  return (character & 0xFFFE) == 0xFFFE || (character >= 0xFDD0 && character <= 0xFDEF)
             ? UTF8_REPLACEMENT
             : character;
}

FontFile fonts_file(Font font) {
  return fonts_file_for(font, ' ');
}

FontFile fonts_file_for(Font font, unsigned character) {
  return glyph_of(font, character).face->file;
}

float fonts_measure(const char *text, Font font, float size) {
  float width = 0;
  while (*text) width += glyph_of(font, next_character(&text)).advance;
  return width * size;
}

// Glyphs of one face, with the text that they stand for, so that it can be selected in a PDF.
typedef struct {
  const Face *face;
  cairo_glyph_t glyphs[LONGEST_RUN];
  cairo_text_cluster_t clusters[LONGEST_RUN];
  FcChar8 bytes[LONGEST_RUN * FC_UTF8_MAX_LEN];
  int count, byte_count;
  bool as_outlines;
} GlyphRun;

static void show_run(cairo_t *cairo, GlyphRun *run) {
  if (!run->count) return;
  cairo_set_font_face(cairo, run->face->face);
  if (run->as_outlines) {
    cairo_glyph_path(cairo, run->glyphs, run->count);
    cairo_fill(cairo);
  } else {
    cairo_show_text_glyphs(cairo, (const char *)run->bytes, run->byte_count, run->glyphs,
                           run->count, run->clusters, run->count, 0);
  }
  run->count = run->byte_count = 0;
}

// Cairo before 1.18 moves each glyph to a whole pixel, which spaces small words unevenly.
// Outlines cost several times as much, so numbers and code, which are most of a figure, go without.
static bool needs_outlines(cairo_t *cairo, const char *text, Font font, float size) {
  double x = size, y = 0;
  cairo_user_to_device_distance(cairo, &x, &y);
  return font != FONT_MONO && strpbrk(text, "aeiou") && hypot(x, y) < SMALL_TEXT_PIXELS &&
         cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
}

void fonts_show(cairo_t *cairo, Point origin, const char *text, Font font, float size) {
  if (!(size > 0)) return;
  cairo_font_options_t *options = unhinted_options();
  cairo_set_font_options(cairo, options);
  cairo_font_options_destroy(options);
  cairo_set_font_size(cairo, size);
  GlyphRun run;
  run.count = run.byte_count = 0;
  run.as_outlines = needs_outlines(cairo, text, font, size);
  for (double x = origin.x; *text;) {
    Glyph glyph = glyph_of(font, next_character(&text));
    if (run.count == LONGEST_RUN || (run.count && glyph.face != run.face)) show_run(cairo, &run);
    int length = FcUcs4ToUtf8(glyph.character, run.bytes + run.byte_count);
    run.face = glyph.face;
    run.byte_count += length;
    run.clusters[run.count] = (cairo_text_cluster_t){length, 1};
    run.glyphs[run.count++] = (cairo_glyph_t){glyph.index, x, origin.y};
    x += glyph.advance * size;
  }
  show_run(cairo, &run);
}

void fonts_release(void) {
  for (int font = 0; font < FONT_COUNT; font++) {
    Typeface *typeface = &typefaces[font];
    for (int i = 0; i < typeface->faces.count; i++) {
      Face *face = typeface->faces.items[i];
      cairo_scaled_font_destroy(face->measuring);
      cairo_font_face_destroy(face->face);
      if (face->pattern) FcPatternDestroy(face->pattern);
    }
    if (typeface->fallbacks) FcFontSetDestroy(typeface->fallbacks);
    if (typeface->request) FcPatternDestroy(typeface->request);
    memset(typeface, 0, sizeof *typeface);
  }
  arena_free(arena);
  arena = NULL;
  cairo_debug_reset_static_data();
  FcFini();
}
