#include "app/ui/canvas.h"

#include <math.h>

#include "app/ui/layout.h"
#include "app/ui/platform/labels.h"
#include "base/hash.h"
#include "base/integers.h"
#include "figure/picture.h"
#include "paint/paint.h"

// Tiles are low because a step changes a row or two of a figure, and a taller tile would have the
// arrows of the rows beside them repainted too.
enum { TILE_WIDTH = 64, TILE_HEIGHT = 16 };
enum { SHADOW_REACH = 12, SHADOW_DROP = 3, SHADOW_RADIUS = 8 };

// Tiles, inclusive at both ends. Empty when a last is before its first.
typedef struct {
  int first_column, last_column, first_row, last_row;
} TileRange;

void canvas_destroy(Canvas *canvas) {
  cairo_surface_destroy(canvas->surface);
  arena_free(canvas->arena);
  arena_free(canvas->scratch);
  *canvas = (Canvas){0};
}

void canvas_resize(Canvas *canvas, int width, int height, float scale) {
  if (width == canvas->width && height == canvas->height && scale == canvas->scale) return;
  canvas_destroy(canvas);
  Arena *arena = arena_new();
  int columns = int_divide_up(width, TILE_WIDTH), rows = int_divide_up(height, TILE_HEIGHT);
  *canvas = (Canvas){.surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                     .width = width,
                     .height = height,
                     .scale = scale,
                     .arena = arena,
                     .scratch = arena_new(),
                     .columns = columns,
                     .rows = rows,
                     .shown = ARENA_ARRAY(arena, uint64_t, columns * rows),
                     .wanted = ARENA_ARRAY(arena, uint64_t, columns * rows),
                     .changed = ARENA_ARRAY(arena, PixelRect, columns * rows)};
  labels_set_scale(scale);
}

Rect canvas_place(const Layer *layer, Rect bounds) {
  return (Rect){layer->origin.x + bounds.x * layer->scale,
                layer->origin.y + bounds.y * layer->scale, bounds.width * layer->scale,
                bounds.height * layer->scale};
}

// From -1, before the first tile, to `count`, after the last.
static int tile_at(float tiles, int count) {
  return tiles < 0 ? -1 : tiles < (float)count ? (int)tiles : count;
}

static TileRange tiles_under(const Canvas *canvas, Rect bounds) {
  if (!(bounds.width > 0 && bounds.height > 0)) return (TileRange){0, -1, 0, -1};
  bounds = rect_inset(bounds, -1, -1);
  float across = canvas->scale / TILE_WIDTH, down = canvas->scale / TILE_HEIGHT;
  int columns = canvas->columns, rows = canvas->rows;
  return (TileRange){int_max(tile_at(bounds.x * across, columns), 0),
                     int_min(tile_at(rect_right(bounds) * across, columns), columns - 1),
                     int_max(tile_at(bounds.y * down, rows), 0),
                     int_min(tile_at(rect_bottom(bounds) * down, rows), rows - 1)};
}

// With room for strokes, and for letters that lean or reach out of their box.
static TileRange shape_tiles(const Canvas *canvas, const Layer *layer, const Shape *shape) {
  float margin = 1 + shape->stroke.width + shape->text_style.size / 2;
  Rect placed = canvas_place(layer, rect_inset(shape->bounds, -margin, -margin));
  return tiles_under(canvas, rect_intersection(placed, layer->clip));
}

static uint64_t hash_color(uint64_t hash, Color color) {
  return hash_word(hash, color.red | color.green << 8 | color.blue << 16 | color.visible << 24);
}

static uint64_t hash_rect(uint64_t hash, Rect rect) {
  return hash_floats(hash_floats(hash, rect.x, rect.y), rect.width, rect.height);
}

static uint64_t hash_shape(uint64_t hash, const Shape *shape) {
  hash = hash_rect(hash_word(hash, shape->kind << 8 | shape->stroke.style), shape->bounds);
  hash = hash_color(hash_color(hash, shape->fill), shape->stroke.color);
  hash = hash_floats(hash, shape->stroke.width, shape->radius);
  for (int i = 0; i < shape->point_count; i++)
    hash = hash_floats(hash, shape->points[i].x, shape->points[i].y);
  if (shape->picture) return hash_word(hash, shape->picture->identity);
  if (shape->kind != SHAPE_TEXT) return hash;
  TextStyle style = shape->text_style;
  hash = hash_floats(hash_color(hash, style.color), (float)style.font, style.size);
  if (style.link) hash = hash_text(hash, style.link);
  return hash_text(hash_word(hash, shape->right_to_left << 1 | shape->is_label), shape->text);
}

static void mark(Canvas *canvas, TileRange tiles, uint64_t hash) {
  for (int row = tiles.first_row; row <= tiles.last_row; row++)
    for (int column = tiles.first_column; column <= tiles.last_column; column++) {
      uint64_t *wanted = &canvas->wanted[row * canvas->columns + column];
      *wanted = hash_word(*wanted, hash);
    }
}

static bool any_changed(const Canvas *canvas, TileRange tiles) {
  for (int row = tiles.first_row; row <= tiles.last_row; row++)
    for (int column = tiles.first_column; column <= tiles.last_column; column++) {
      int tile = row * canvas->columns + column;
      if (canvas->wanted[tile] != canvas->shown[tile]) return true;
    }
  return false;
}

static TileRange shadow_tiles(const Canvas *canvas, Rect card) {
  if (card.width <= 0) return tiles_under(canvas, card);
  return tiles_under(canvas, rect_inset(card, -SHADOW_REACH, -SHADOW_REACH - SHADOW_DROP));
}

static void mark_layer(Canvas *canvas, const Layer *layer) {
  uint64_t of_layer = hash_floats(HASH_START, layer->origin.x, layer->origin.y);
  of_layer = hash_rect(hash_floats(of_layer, layer->scale, layer->veil), layer->clip);
  if (layer->veil > 0) mark(canvas, tiles_under(canvas, layer->clip), of_layer);
  mark(canvas, shadow_tiles(canvas, layer->shadow), hash_rect(HASH_START, layer->shadow));
  uint64_t seed = of_layer;
  for (int i = 0; i < layer->scene->shapes.count; i++) {
    const Shape *shape = &layer->scene->shapes.items[i];
    if (shape->kind == SHAPE_CLIP)
      seed = hash_rect(seed, shape->bounds);
    else if (shape->kind == SHAPE_UNCLIP)
      seed = of_layer;
    else
      mark(canvas, shape_tiles(canvas, layer, shape), hash_shape(seed, shape));
  }
}

// A run of changed tiles joins the rectangle above it when they are equally wide.
static void add_changed_run(Canvas *canvas, int row, int first_column, int end_column) {
  PixelRect run = {first_column * TILE_WIDTH, row * TILE_HEIGHT, 0, 0};
  run.width = int_min(end_column * TILE_WIDTH, canvas->width) - run.x;
  run.height = int_min(TILE_HEIGHT, canvas->height - run.y);
  for (PixelRect *above = canvas->changed; above < canvas->changed + canvas->changed_count; above++)
    if (above->x == run.x && above->width == run.width && above->y + above->height == run.y) {
      above->height += run.height;
      return;
    }
  canvas->changed[canvas->changed_count++] = run;
}

static void list_changes(Canvas *canvas) {
  canvas->changed_count = 0;
  for (int row = 0; row < canvas->rows; row++)
    for (int column = 0; column < canvas->columns; column++) {
      int first = column;
      while (column < canvas->columns && any_changed(canvas, (TileRange){column, column, row, row}))
        column++;
      if (column > first) add_changed_run(canvas, row, first, column);
    }
}

// Faint outlines, wider and wider, add up to a soft edge.
static void paint_shadow(cairo_t *cairo, Rect card) {
  double left = card.x + SHADOW_RADIUS, right = card.x + card.width - SHADOW_RADIUS;
  double top = card.y + SHADOW_DROP + SHADOW_RADIUS, bottom = top + card.height - 2 * SHADOW_RADIUS;
  cairo_set_source_rgba(cairo, 0, 0, 0, 0.02);
  for (int reach = 2; reach <= SHADOW_REACH; reach += 2) {
    double radius = SHADOW_RADIUS + reach - 2;
    cairo_new_path(cairo);
    cairo_arc(cairo, right, top, radius, -M_PI_2, 0);
    cairo_arc(cairo, right, bottom, radius, 0, M_PI_2);
    cairo_arc(cairo, left, bottom, radius, M_PI_2, M_PI);
    cairo_arc(cairo, left, top, radius, M_PI, M_PI + M_PI_2);
    // The other way round, which leaves a hole where the card will be.
    cairo_rectangle(cairo, right, top, left - right, bottom - top - SHADOW_DROP);
    cairo_fill(cairo);
  }
}

// Shapes go to the painter in batches, which end where SDL2_ttf draws a label.
static void paint_changed_shapes(const Canvas *canvas, cairo_t *cairo, const Layer *layer) {
  Scene batch = {.arena = canvas->scratch};
  for (int i = 0; i < layer->scene->shapes.count; i++) {
    const Shape *shape = &layer->scene->shapes.items[i];
    bool clips = shape->kind == SHAPE_CLIP || shape->kind == SHAPE_UNCLIP;
    if (!clips && !any_changed(canvas, shape_tiles(canvas, layer, shape))) continue;
    if (!shape->is_label) {
      ARRAY_PUSH(batch.arena, batch.shapes, *shape);
      continue;
    }
    paint_scene(cairo, &batch, layer->scale);
    batch.shapes.count = 0;
    labels_draw(cairo, shape);
  }
  paint_scene(cairo, &batch, layer->scale);
  arena_clear(canvas->scratch);
}

static void paint_layer(const Canvas *canvas, cairo_t *cairo, const Layer *layer) {
  float scale = canvas->scale;
  cairo_save(cairo);
  // Cairo is quickest with a clip on whole pixels.
  cairo_rectangle(cairo, roundf(layer->clip.x * scale), roundf(layer->clip.y * scale),
                  roundf(layer->clip.width * scale), roundf(layer->clip.height * scale));
  cairo_clip(cairo);
  cairo_scale(cairo, scale, scale);
  if (layer->veil > 0) {
    cairo_set_source_rgba(cairo, 0, 0, 0, layer->veil);
    cairo_paint(cairo);
  }
  if (any_changed(canvas, shadow_tiles(canvas, layer->shadow))) paint_shadow(cairo, layer->shadow);
  cairo_translate(cairo, layer->origin.x, layer->origin.y);
  paint_changed_shapes(canvas, cairo, layer);
  cairo_restore(cairo);
}

void canvas_paint(Canvas *canvas, const LayerArray *layers, Color background) {
  int tile_count = canvas->columns * canvas->rows;
  for (int i = 0; i < tile_count; i++) canvas->wanted[i] = hash_color(HASH_START, background);
  for (int i = 0; i < layers->count; i++) mark_layer(canvas, &layers->items[i]);
  list_changes(canvas);
  if (canvas->changed_count == 0) return;

  cairo_t *cairo = cairo_create(canvas->surface);
  for (PixelRect *rect = canvas->changed; rect < canvas->changed + canvas->changed_count; rect++)
    cairo_rectangle(cairo, rect->x, rect->y, rect->width, rect->height);
  cairo_clip(cairo);
  cairo_set_source_rgb(cairo, background.red / 255.0, background.green / 255.0,
                       background.blue / 255.0);
  cairo_paint(cairo);
  for (int i = 0; i < layers->count; i++) paint_layer(canvas, cairo, &layers->items[i]);
  cairo_destroy(cairo);
  cairo_surface_flush(canvas->surface);
  memcpy(canvas->shown, canvas->wanted, sizeof(uint64_t) * (size_t)tile_count);
}
