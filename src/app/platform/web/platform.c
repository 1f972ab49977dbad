// The window is a canvas in a page, which sends its events and its size here.
#include "app/platform/platform.h"

#include <emscripten/em_macros.h>
#include <stdlib.h>
#include <wasm_simd128.h>

#include "base/platform/web/page.h"

enum { WITH_CTRL = 1, WITH_SHIFT = 2, WITH_ALT = 4 };
enum { PIXELS_AT_ONCE = 4 };

struct Platform {
  WindowSize size;   // As the page has it.
  WindowSize shown;  // Of the pixels last sent; zeroed if they must all be sent again.
  Arena *arena;      // Of the inputs.
  ARRAY(Input) inputs;
  int inputs_taken;
};

static Platform window;

static void add_input(Input input) {
  if (!window.arena) window.arena = arena_new();
  input.text = arena_strdup(window.arena, input.text);
  ARRAY_PUSH(window.arena, window.inputs, input);
}

EMSCRIPTEN_KEEPALIVE void web_resize(int width, int height, float scale);
// Below the least size the interface is the same, but smaller.
void web_resize(int width, int height, float scale) {
  float fit = fminf((float)width / WINDOW_MIN_WIDTH, (float)height / WINDOW_MIN_HEIGHT);
  window.size = (WindowSize){width, height, fmaxf(0.1F, fminf(scale, fit))};
  platform_wake();
}

// `x` and `y` are in pixels or, for the wheel, in notches.
EMSCRIPTEN_KEEPALIVE void web_input(InputKind kind, float x, float y, int clicks, int modifiers,
                                    const char *text);
void web_input(InputKind kind, float x, float y, int clicks, int modifiers, const char *text) {
  Input input = {.kind = kind,
                 .clicks = clicks,
                 .text = text,
                 .ctrl = modifiers & WITH_CTRL,
                 .shift = modifiers & WITH_SHIFT,
                 .alt = modifiers & WITH_ALT};
  if (kind == INPUT_WHEEL)
    input.wheel = (Point){x, y};
  else
    input.at = (Point){x / window.size.scale, y / window.size.scale};
  add_input(input);
}

_Static_assert(INPUT_MOVE == 1 && INPUT_DROP_TEXT == 9, "site/program.js numbers the kinds so");

Platform *platform_open(Arena *arena, int width, int height, float scale, Error *error) {
  (void)arena, (void)width, (void)height, (void)scale, (void)error;
  platform_skip_frame(&window);
  return &window;
}

WindowSize platform_size(const Platform *platform) {
  return platform->size;
}

// Cairo's pixels are blue, green, red and nothing. Four are turned at once, so up to three past the
// row's end are read and written.
static void turn_to_rgba(uint32_t *to, const uint32_t *from, int count) {
  for (int x = 0; x < count; x += PIXELS_AT_ONCE) {
    v128_t pixels = wasm_v128_load(from + x);
    pixels =
        wasm_i8x16_shuffle(pixels, pixels, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    wasm_v128_store(to + x, wasm_v128_or(pixels, wasm_u32x4_const_splat(0xFF000000)));
  }
}

static void send(const Canvas *canvas, PixelRect rect) {
  const unsigned char *pixels = cairo_image_surface_get_data(canvas->surface);
  int stride = cairo_image_surface_get_stride(canvas->surface);
  uint32_t *rgba = malloc((size_t)(rect.width * rect.height + PIXELS_AT_ONCE) * sizeof *rgba);
  if (!pixels || !rgba) abort();
  for (int y = 0; y < rect.height; y++)
    turn_to_rgba(rgba + y * rect.width, (const uint32_t *)(pixels + (rect.y + y) * stride) + rect.x,
                 rect.width);
  page_draw(rgba, rect.x, rect.y, rect.width, rect.height);
  free(rgba);
}

void platform_show(Platform *platform, const Canvas *canvas, WindowWishes wishes) {
  static const char *const CURSORS[] = {[POINTER_ARROW] = "default",
                                        [POINTER_HAND] = "pointer",
                                        [POINTER_TEXT] = "text",
                                        [POINTER_MOVE] = "move",
                                        [POINTER_HIDDEN] = "none"};
  if (platform->shown.width != canvas->width || platform->shown.height != canvas->height) {
    page_resize(canvas->width, canvas->height);
    send(canvas, (PixelRect){0, 0, canvas->width, canvas->height});
  } else {
    for (int i = 0; i < canvas->changed_count; i++) send(canvas, canvas->changed[i]);
  }
  platform->shown = (WindowSize){canvas->width, canvas->height, canvas->scale};
  page_wish(wishes.title, CURSORS[wishes.pointer], wishes.full_screen);
}

void platform_skip_frame(Platform *platform) {
  platform->shown = (WindowSize){0};
}

bool platform_next_input(Platform *platform, Input *input) {
  if (platform->inputs_taken < platform->inputs.count) {
    *input = platform->inputs.items[platform->inputs_taken++];
    return true;
  }
  arena_free(platform->arena);
  *platform = (Platform){.size = platform->size, .shown = platform->shown};
  return false;
}

bool platform_closing(const Platform *platform) {
  (void)platform;
  return false;
}

void platform_wake(void) {
  add_input((Input){0});
}
