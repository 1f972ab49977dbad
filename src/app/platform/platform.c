// On X11 only the rectangles that changed are sent to the server, and no OpenGL is loaded. Other
// systems go through a renderer, which is where SDL offers their high-DPI pixels.
#include "app/platform/platform.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/platform/event_wait.h"
#include "app/platform/events.h"
#include "app/remembered.h"
#include "base/integers.h"
#include "base/platform/environment.h"
#include "base/text.h"
#include "paint/paint.h"

static const char SIZE_FILE[] = "window-size-1.txt";  // The width and the height, in units.

struct Platform {
  SDL_Window *handle;
  SDL_Renderer *renderer;  // NULL on X11.
  SDL_Texture *texture;
  SDL_Cursor *cursors[POINTER_HIDDEN];
  Arena *input_arena;
  float scale;  // Of SDL's coordinates to a unit.
  Pointer pointer;
  bool full_screen, closing;
  bool was_maximized;  // Before it filled the screen. Some window managers forget.
  bool lost_pixels;    // The whole canvas must be sent again.
};

static bool driver_is(const char *name) {
  return text_equal(SDL_GetCurrentVideoDriver(), name);
}

static bool start_video(Arena *arena, Error *error) {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // Sizes are then in points, as on macOS.
  bool driver_chosen = environment_variable("SDL_VIDEODRIVER");
  bool has_display = driver_chosen || environment_display(arena);
  // Where there is no display, SDL falls back on drivers that show nothing.
  if (has_display && SDL_Init(SDL_INIT_VIDEO) == 0 &&
      (driver_chosen || !(driver_is("offscreen") || driver_is("dummy"))))
    return true;
  SDL_Quit();
  return error_set(error, ERROR_MACHINE,
                   "cannot open a window: %s. The commands run, export and list need none",
                   has_display ? "the display does not answer"
                               : "there is no display (DISPLAY and WAYLAND_DISPLAY are not set)");
}

// X11 reports no scale, but desktops leave theirs in the environment, and a 4K screen needs one.
static float guess_scale(SDL_Rect screen) {
  // A small screen that Windows enlarges has fewer points than the smallest window needs.
  enum { TITLE_BAR_POINTS = 32 };
  if (!driver_is("x11"))
    return fminf(1, fminf((float)screen.w / WINDOW_MIN_WIDTH,
                          (float)(screen.h - TITLE_BAR_POINTS) / WINDOW_MIN_HEIGHT));
  static const char *const VARIABLES[] = {"GDK_SCALE", "QT_SCALE_FACTOR"};
  for (int i = 0; i < COUNT_OF(VARIABLES); i++) {
    const char *setting = environment_variable(VARIABLES[i]);
    float scale = setting ? strtof(setting, NULL) : 0;
    if (scale >= 1 && scale <= 4) return scale;
  }
  return screen.h >= 1700 ? 2 : 1;
}

static void read_last_size(int *width, int *height) {
  Arena *arena = arena_new();
  char *rest;
  *width = (int)strtol(remembered_line(arena, SIZE_FILE), &rest, 10);
  *height = (int)strtol(rest, NULL, 10);
  arena_free(arena);
  if (*width > 0 && *height > 0) return;
  *width = 1440;
  *height = 860;
}

void platform_remember_size(const Platform *platform) {
  if (platform->full_screen) return;
  int width, height;
  SDL_GetWindowSize(platform->handle, &width, &height);
  char line[32];
  snprintf(line, sizeof line, "%.0f %.0f", (float)width / platform->scale,
           (float)height / platform->scale);
  remembered_set_line(SIZE_FILE, line);
}

static SDL_Window *create_window(int width, int height, float *scale) {
  SDL_Rect screen = {0, 0, 1920, 1080};
  SDL_GetDisplayUsableBounds(0, &screen);
  if (*scale <= 0) *scale = guess_scale(screen);
  if (width <= 0 || height <= 0) {
    read_last_size(&width, &height);
    width = int_min(width, (int)((float)screen.w * 0.92f / *scale));
    height = int_min(height, (int)((float)screen.h * 0.9f / *scale));
  }
  SDL_Window *handle = SDL_CreateWindow("upsweep", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        (int)((float)int_max(width, WINDOW_MIN_WIDTH) * *scale),
                                        (int)((float)int_max(height, WINDOW_MIN_HEIGHT) * *scale),
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (handle)
    SDL_SetWindowMinimumSize(handle, int_min(screen.w, (int)(WINDOW_MIN_WIDTH * *scale)),
                             int_min(screen.h, (int)(WINDOW_MIN_HEIGHT * *scale)));
  return handle;
}

Platform *platform_open(Arena *arena, int width, int height, float scale, Error *error) {
  if (!start_video(arena, error)) return NULL;
  Platform *platform = ARENA_NEW(arena, Platform);
  platform->handle = create_window(width, height, &scale);
  platform->scale = scale;
  platform->input_arena = arena_new();
  if (platform->handle && !driver_is("x11"))
    platform->renderer = SDL_CreateRenderer(platform->handle, -1, 0);
  if (!platform->handle || (!platform->renderer && !driver_is("x11"))) {
    error_set(error, ERROR_MACHINE, "cannot open a window: %s", SDL_GetError());
    platform_close(platform);
    return NULL;
  }
  static const SDL_SystemCursor CURSORS[POINTER_HIDDEN] = {
      SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_HAND, SDL_SYSTEM_CURSOR_IBEAM,
      SDL_SYSTEM_CURSOR_SIZEALL};
  for (int i = 0; i < POINTER_HIDDEN; i++)
    platform->cursors[i] = SDL_CreateSystemCursor(CURSORS[i]);
  event_wait_open(platform->handle);
  SDL_StartTextInput();
  return platform;
}

void platform_set_icon(Platform *platform, const Scene *scene) {
  enum { ICON_PIXELS = 128 };
  cairo_surface_t *image = paint_image(scene, ICON_PIXELS / scene->width);
  SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom(
      cairo_image_surface_get_data(image), ICON_PIXELS, ICON_PIXELS, 32,
      cairo_image_surface_get_stride(image), SDL_PIXELFORMAT_ARGB8888);
  if (icon) SDL_SetWindowIcon(platform->handle, icon);
  SDL_FreeSurface(icon);
  cairo_surface_destroy(image);
}

void platform_close(Platform *platform) {
  event_wait_close();
  for (int i = 0; i < POINTER_HIDDEN; i++)
    if (platform->cursors[i]) SDL_FreeCursor(platform->cursors[i]);
  if (platform->renderer) SDL_DestroyRenderer(platform->renderer);
  if (platform->handle) SDL_DestroyWindow(platform->handle);
  arena_free(platform->input_arena);
  SDL_Quit();
}

// A window that was forced below the least size shows the same interface, smaller.
static float fitted_scale(const Platform *platform) {
  int width, height;
  SDL_GetWindowSize(platform->handle, &width, &height);
  float fit = fminf((float)width / WINDOW_MIN_WIDTH, (float)height / WINDOW_MIN_HEIGHT);
  return fmaxf(0.1f, fminf(platform->scale, fit));
}

WindowSize platform_size(const Platform *platform) {
  WindowSize size = {.scale = fitted_scale(platform)};
  SDL_GetWindowSize(platform->handle, &size.width, &size.height);
  int coordinates_wide = size.width;
  if (platform->renderer &&
      SDL_GetRendererOutputSize(platform->renderer, &size.width, &size.height) == 0)
    size.scale *= (float)size.width / (float)coordinates_wide;
  return size;
}

static const unsigned char *pixels_at(const Canvas *canvas, SDL_Rect rect) {
  return cairo_image_surface_get_data(canvas->surface) +
         rect.y * cairo_image_surface_get_stride(canvas->surface) + rect.x * 4;
}

static void send_to_surface(Platform *platform, const Canvas *canvas, SDL_Rect rect) {
  SDL_Surface *surface = SDL_GetWindowSurface(platform->handle);
  if (!surface || !SDL_IntersectRect(&rect, &(SDL_Rect){0, 0, surface->w, surface->h}, &rect))
    return;
  char *target =
      (char *)surface->pixels + rect.y * surface->pitch + rect.x * surface->format->BytesPerPixel;
  SDL_ConvertPixels(rect.w, rect.h, SDL_PIXELFORMAT_RGB888, pixels_at(canvas, rect),
                    cairo_image_surface_get_stride(canvas->surface), surface->format->format,
                    target, surface->pitch);
  SDL_UpdateWindowSurfaceRects(platform->handle, &rect, 1);
}

static void send(Platform *platform, const Canvas *canvas, PixelRect pixels) {
  SDL_Rect rect = {pixels.x, pixels.y, pixels.width, pixels.height};
  if (platform->renderer)
    SDL_UpdateTexture(platform->texture, &rect, pixels_at(canvas, rect),
                      cairo_image_surface_get_stride(canvas->surface));
  else
    send_to_surface(platform, canvas, rect);
}

static void show_pixels(Platform *platform, const Canvas *canvas) {
  if (!cairo_image_surface_get_data(canvas->surface)) return;
  if (platform->renderer && (platform->lost_pixels || !platform->texture)) {
    if (platform->texture) SDL_DestroyTexture(platform->texture);
    platform->texture =
        SDL_CreateTexture(platform->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                          canvas->width, canvas->height);
    platform->lost_pixels = true;
  }
  if (platform->lost_pixels)
    send(platform, canvas, (PixelRect){0, 0, canvas->width, canvas->height});
  else
    for (int i = 0; i < canvas->changed_count; i++) send(platform, canvas, canvas->changed[i]);
  if (platform->renderer && (platform->lost_pixels || canvas->changed_count > 0)) {
    SDL_RenderCopy(platform->renderer, platform->texture, NULL, NULL);
    SDL_RenderPresent(platform->renderer);
  }
  platform->lost_pixels = false;
}

static void set_full_screen(Platform *platform, bool full_screen) {
  platform->full_screen = full_screen;
  if (full_screen)
    platform->was_maximized = SDL_GetWindowFlags(platform->handle) & SDL_WINDOW_MAXIMIZED;
  SDL_SetWindowFullscreen(platform->handle, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  if (!full_screen && platform->was_maximized) SDL_MaximizeWindow(platform->handle);
  if (full_screen)
    SDL_DisableScreenSaver();
  else
    SDL_EnableScreenSaver();
}

void platform_show(Platform *platform, const Canvas *canvas, WindowWishes wishes) {
  show_pixels(platform, canvas);
  if (!text_equal(wishes.title, SDL_GetWindowTitle(platform->handle)))
    SDL_SetWindowTitle(platform->handle, wishes.title);
  if (wishes.pointer != platform->pointer) {
    platform->pointer = wishes.pointer;
    SDL_ShowCursor(wishes.pointer != POINTER_HIDDEN);
    if (wishes.pointer != POINTER_HIDDEN) SDL_SetCursor(platform->cursors[wishes.pointer]);
  }
  if (wishes.full_screen != platform->full_screen) set_full_screen(platform, wishes.full_screen);
}

void platform_skip_frame(Platform *platform) {
  platform->lost_pixels = true;
}

static bool loses_pixels(const SDL_Event *event) {
  if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET)
    return true;
  return event->type == SDL_WINDOWEVENT && (event->window.event == SDL_WINDOWEVENT_EXPOSED ||
                                            event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED ||
                                            event->window.event == SDL_WINDOWEVENT_DISPLAY_CHANGED);
}

bool platform_next_input(Platform *platform, Input *input) {
  SDL_Event event;
  if (!SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT)) SDL_PumpEvents();
  if (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) <= 0) return false;
  if (event.type == SDL_QUIT) platform->closing = true;
  if (loses_pixels(&event)) platform->lost_pixels = true;
  arena_clear(platform->input_arena);
  *input = events_translate(platform->input_arena, &event, fitted_scale(platform));
  return true;
}

bool platform_closing(const Platform *platform) {
  return platform->closing;
}

void platform_wait(double seconds) {
  if (seconds > 0) event_wait(isinf(seconds) ? -1 : (int)ceil(seconds * 1000));
}

void platform_wake(void) {
  if (!SDL_WasInit(SDL_INIT_VIDEO)) return;
  SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
  event_wait_interrupt();
}
