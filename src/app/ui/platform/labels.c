#include "app/ui/platform/labels.h"

#include <SDL_ttf.h>
#include <math.h>

#include "base/hash.h"
#include "paint/fonts.h"

enum { FONT_SLOTS = 32, MASK_SLOTS = 1024 };
// SDL2_ttf takes whole sizes, and so gets them in eighths of a pixel.
enum { SIZE_PARTS = 8, DOTS_AN_INCH = 72 / SIZE_PARTS };

typedef struct {
  TTF_Font *handle;
  Font font;
  float size;
} SizedFont;

typedef struct {
  uint64_t key;
  int ascent;
  cairo_surface_t *coverage;
} LabelMask;

static struct {
  float scale;
  SizedFont fonts[FONT_SLOTS];
  int next_font;
  LabelMask masks[MASK_SLOTS];
} cache = {.scale = 1};

static TTF_Font *font_for(TextStyle style) {
  for (SizedFont *font = cache.fonts; font < cache.fonts + FONT_SLOTS; font++)
    if (font->handle && font->font == style.font && font->size == style.size) return font->handle;
  SizedFont *font = &cache.fonts[cache.next_font];
  cache.next_font = (cache.next_font + 1) % FONT_SLOTS;
  if (font->handle) TTF_CloseFont(font->handle);
  const Resource *file = fonts_file(style.font);
  *font = (SizedFont){
      TTF_OpenFontDPIRW(SDL_RWFromConstMem(file->bytes, (int)file->size), true,
                        (int)(SIZE_PARTS * style.size * cache.scale), DOTS_AN_INCH, DOTS_AN_INCH),
      style.font, style.size};
  if (font->handle) TTF_SetFontHinting(font->handle, TTF_HINTING_LIGHT_SUBPIXEL);
  return font->handle;
}

static LabelMask render(const char *text, TextStyle style) {
  TTF_Font *font = font_for(style);
  SDL_Surface *image = font ? TTF_RenderUTF8_Blended(font, text, (SDL_Color){0, 0, 0, 255}) : NULL;
  if (!image) return (LabelMask){0};
  cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, image->w, image->h);
  unsigned char *coverage = cairo_image_surface_get_data(mask);
  int stride = cairo_image_surface_get_stride(mask);
  for (int y = 0; coverage && y < image->h; y++) {
    const uint32_t *row = (const uint32_t *)((const char *)image->pixels + y * image->pitch);
    for (int x = 0; x < image->w; x++) coverage[y * stride + x] = (unsigned char)(row[x] >> 24);
  }
  cairo_surface_mark_dirty(mask);
  SDL_FreeSurface(image);
  return (LabelMask){.ascent = TTF_FontAscent(font), .coverage = mask};
}

static void empty_cache(void) {
  for (SizedFont *font = cache.fonts; font < cache.fonts + FONT_SLOTS; font++)
    if (font->handle) TTF_CloseFont(font->handle);
  for (int i = 0; i < MASK_SLOTS; i++) cairo_surface_destroy(cache.masks[i].coverage);
  memset(cache.fonts, 0, sizeof cache.fonts);
  memset(cache.masks, 0, sizeof cache.masks);
}

bool labels_open(Error *error) {
  return TTF_Init() == 0 ||
         error_set(error, ERROR_MACHINE, "cannot start SDL2_ttf: %s", TTF_GetError());
}

void labels_close(void) {
  empty_cache();
  TTF_Quit();
}

void labels_set_scale(float scale) {
  if (scale != cache.scale) empty_cache();
  cache.scale = scale;
}

void labels_draw(cairo_t *cairo, const Shape *shape) {
  TextStyle style = shape->text_style;
  uint64_t key = hash_text(hash_floats(HASH_START, (float)style.font, style.size), shape->text);
  LabelMask *mask = &cache.masks[key % MASK_SLOTS];
  if (mask->key != key) {
    cairo_surface_destroy(mask->coverage);
    *mask = render(shape->text, style);
    mask->key = key;
  }
  if (!mask->coverage) return;
  // It is kerned, and so a little narrower than its bounds.
  float before = (float)(cairo_image_surface_get_width(mask->coverage) * style.align) / ALIGN_RIGHT;
  cairo_save(cairo);
  cairo_identity_matrix(cairo);
  cairo_set_source_rgb(cairo, style.color.red / 255.0, style.color.green / 255.0,
                       style.color.blue / 255.0);
  cairo_mask_surface(cairo, mask->coverage, roundf(shape->anchor.x * cache.scale - before),
                     roundf(shape->anchor.y * cache.scale) - (float)mask->ascent);
  cairo_restore(cairo);
}
