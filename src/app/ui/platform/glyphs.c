#include "app/ui/platform/glyphs.h"

#include <SDL_ttf.h>
#include <math.h>

#include "app/hash.h"
#include "base/utf8.h"
#include "paint/fonts.h"

enum { FACE_SLOTS = 32, LINE_SLOTS = 2048, LINE_WAYS = 4, MASK_BYTES_AT_SCALE_1 = 1 << 20 };

typedef struct {
  TTF_Font *handle;
  Font font;
  float size;
} Face;

typedef struct {
  uint64_t key, last_used;
  int width, ascent;
  bool foreign;  // The font lacks one of its characters, so the painter sets it, with fall-backs.
  cairo_surface_t *mask;  // NULL until it is first drawn.
} Line;

// Global, because MeasureText takes no context.
static struct {
  float scale;
  Face faces[FACE_SLOTS];
  int next_face;
  Line lines[LINE_SLOTS];
  uint64_t uses;
  float mask_bytes;  // Rendered since the masks were last dropped.
} cache = {.scale = 1};

static TTF_Font *face_for(Font font, float size) {
  for (Face *face = cache.faces; face < cache.faces + FACE_SLOTS; face++)
    if (face->handle && face->font == font && face->size == size) return face->handle;
  Face *face = &cache.faces[cache.next_face];
  cache.next_face = (cache.next_face + 1) % FACE_SLOTS;
  if (face->handle) TTF_CloseFont(face->handle);
  FontFile file = fonts_file(font);
  int pixels = (int)fmaxf(1, roundf(size * cache.scale));
  *face = (Face){file.path ? TTF_OpenFontIndex(file.path, pixels, file.index) : NULL, font, size};
  if (face->handle) TTF_SetFontHinting(face->handle, TTF_HINTING_LIGHT_SUBPIXEL);
  return face->handle;
}

static bool has_every_character(TTF_Font *face, const char *text) {
  while (*text) {
    uint32_t character = utf8_next(&text);
    if (character > 0x7F && !TTF_GlyphIsProvided32(face, character)) return false;
  }
  return true;
}

static Line *line_for(const char *text, Font font, float size) {
  uint64_t key = hash_text(hash_floats(HASH_START, (float)font, size), text);
  Line *set = &cache.lines[key % (LINE_SLOTS / LINE_WAYS) * LINE_WAYS], *line = set;
  for (int way = 1; way < LINE_WAYS && line->key != key; way++)
    if (set[way].key == key || set[way].last_used < line->last_used) line = &set[way];
  if (line->key != key) {
    cairo_surface_destroy(line->mask);
    *line = (Line){.key = key};
    TTF_Font *face = face_for(font, size);
    line->foreign = !face || !has_every_character(face, text);
    if (line->foreign) {
      line->width = (int)ceilf(fonts_measure(text, font, size) * cache.scale);
    } else {
      TTF_SizeUTF8(face, text, &line->width, NULL);
      line->ascent = TTF_FontAscent(face);
    }
  }
  line->last_used = ++cache.uses;
  return line;
}

static void drop_masks(void) {
  for (Line *line = cache.lines; line < cache.lines + LINE_SLOTS; line++) {
    cairo_surface_destroy(line->mask);
    line->mask = NULL;
  }
  cache.mask_bytes = 0;
}

static cairo_surface_t *render_mask(const char *text, Font font, float size) {
  TTF_Font *face = face_for(font, size);
  SDL_Surface *image = face ? TTF_RenderUTF8_Blended(face, text, (SDL_Color){0, 0, 0, 255}) : NULL;
  if (!image) return NULL;
  if (cache.mask_bytes > MASK_BYTES_AT_SCALE_1 * cache.scale * cache.scale) drop_masks();
  cache.mask_bytes += (float)(image->w * image->h);
  cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, image->w, image->h);
  unsigned char *coverage = cairo_image_surface_get_data(mask);
  int stride = cairo_image_surface_get_stride(mask);
  for (int y = 0; coverage && y < image->h; y++) {
    const uint32_t *row = (const uint32_t *)((const char *)image->pixels + y * image->pitch);
    for (int x = 0; x < image->w; x++) coverage[y * stride + x] = (unsigned char)(row[x] >> 24);
  }
  cairo_surface_mark_dirty(mask);
  SDL_FreeSurface(image);
  return mask;
}

static void empty_cache(void) {
  for (Face *face = cache.faces; face < cache.faces + FACE_SLOTS; face++) {
    if (face->handle) TTF_CloseFont(face->handle);
    *face = (Face){0};
  }
  drop_masks();
  memset(cache.lines, 0, sizeof cache.lines);
}

bool glyphs_open(Error *error) {
  if (TTF_Init() != 0)
    return error_set(error, ERROR_MACHINE, "cannot start SDL2_ttf: %s", TTF_GetError());
  if (face_for(FONT_REGULAR, 14)) return true;
  TTF_Quit();
  return error_set(error, ERROR_MACHINE, "no font was found: install Inter or DejaVu");
}

void glyphs_close(void) {
  empty_cache();
  TTF_Quit();
}

void glyphs_set_scale(float scale) {
  if (scale != cache.scale) empty_cache();
  cache.scale = scale;
}

float glyphs_measure(const char *text, Font font, float size) {
  return *text ? (float)line_for(text, font, size)->width / cache.scale : 0;
}

void glyphs_draw(cairo_t *cairo, const Shape *shape) {
  if (!*shape->text) return;  // SDL2_ttf refuses empty text.
  TextStyle style = shape->text_style;
  Line *line = line_for(shape->text, style.font, style.size);
  if (!line->mask && !line->foreign) line->mask = render_mask(shape->text, style.font, style.size);
  Point origin = {roundf(shape->bounds.x * cache.scale), roundf(shape->anchor.y * cache.scale)};
  cairo_save(cairo);
  cairo_identity_matrix(cairo);
  cairo_set_source_rgb(cairo, style.color.red / 255.0, style.color.green / 255.0,
                       style.color.blue / 255.0);
  if (line->mask)
    cairo_mask_surface(cairo, line->mask, origin.x, origin.y - line->ascent);
  else
    fonts_show(cairo, origin, shape->text, style.font, style.size * cache.scale);
  cairo_restore(cairo);
}
