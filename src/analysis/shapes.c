// A flat array's width is the distance between the cells that neighbouring threads use on one line
// of the source or, failing that, between those that one thread uses as it goes round a loop.
#include "analysis/shapes.h"

#include <stdlib.h>

typedef ARRAY(int64_t) Distances;

// A thread's first access to a buffer, and its next on the same line.
typedef struct {
  const Event *first, *second;
} Visit;

typedef struct {
  int64_t width;  // 0 for none.
  bool is_sure;   // A list that is cut into chunks, or walked with a stride, would not give it.
} Guess;

static int64_t whole_length(const Buffer *buffer) {
  return buffer->indices ? buffer->whole_length : buffer_period(buffer);
}

BufferShape shape_with_width(const Buffer *buffer, int64_t columns) {
  int64_t length = whole_length(buffer);
  if (columns < 1 || columns >= length) return (BufferShape){1, length, false};
  return (BufferShape){(length + columns - 1) / columns, columns, false};
}

GridPlace shape_place(const Buffer *buffer, BufferShape shape, int64_t index) {
  bool is_ragged = buffer->rows == shape.rows && shape.rows * shape.columns > buffer_period(buffer);
  if (is_ragged && index >= 0 && index < buffer->row_starts[buffer->rows]) {
    int low = 0, high = buffer->rows - 1;
    while (low < high) {
      int middle = (low + high + 1) / 2;
      if (buffer->row_starts[middle] <= index)
        low = middle;
      else
        high = middle - 1;
    }
    if (index - buffer->row_starts[low] < shape.columns)
      return (GridPlace){low, index - buffer->row_starts[low]};
  }
  int64_t columns = shape.columns > 0 ? shape.columns : 1;
  int64_t row = (index < 0 ? index - columns + 1 : index) / columns;
  return (GridPlace){row, index - row * columns};
}

static BufferShape declared_shape(const Buffer *buffer) {
  if (buffer->shape[0]) return shape_with_width(buffer, buffer->shape[buffer->shape[1] > 0]);
  if (buffer->rows < 2) return shape_with_width(buffer, 0);
  BufferShape shape = {.rows = buffer->rows};
  for (int row = 0; row < buffer->rows; row++)
    if (buffer->row_starts[row + 1] - buffer->row_starts[row] > shape.columns)
      shape.columns = buffer->row_starts[row + 1] - buffer->row_starts[row];
  return shape;
}

static int compare_distances(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a > b) - (a < b);
}

// The one that at least half of them have, or -1.
static int64_t usual_distance(Distances distances) {
  if (!distances.count) return -1;
  qsort(distances.items, (size_t)distances.count, sizeof(int64_t), compare_distances);
  for (int first = 0, end = 0; first < distances.count; first = end) {
    while (end < distances.count && distances.items[end] == distances.items[first]) end++;
    if (2 * (end - first) >= distances.count) return distances.items[first];
  }
  return -1;
}

static void add_distance(Arena *arena, Distances *distances, const Buffer *buffer, const Event *a,
                         const Event *b) {
  if (a && b && a->line == b->line && a->kind == b->kind)
    ARRAY_PUSH(arena, *distances,
               llabs(buffer_true_index(buffer, a->index) - buffer_true_index(buffer, b->index)));
}

// The thread with the next y, in the grid; -1 if it is not drawn.
static int thread_below(const Launch *launch, int thread) {
  int64_t below = thread + (int64_t)launch->block.x;
  if (launch->block.y > 1)
    return below / launch->threads == thread / launch->threads ? (int)below : -1;
  if (launch->grid.y < 2 || launch->block_numbers) return -1;
  below = thread + (int64_t)launch->grid.x * launch->threads;
  return below < (int64_t)launch->blocks * launch->threads ? (int)below : -1;
}

static Guess guess_from(Arena *arena, const Launch *launch, const Buffer *buffer,
                        const Visit *visits) {
  Distances across = {0}, down = {0}, around = {0};
  int row_length = launch->block.x ? (int)launch->block.x : launch->threads;
  for (int thread = 0; thread < launch->blocks * launch->threads; thread++) {
    const Event *own = visits[thread].first;
    int below = thread_below(launch, thread);
    if ((thread + 1) % row_length)
      add_distance(arena, &across, buffer, own, visits[thread + 1].first);
    if (below >= 0) add_distance(arena, &down, buffer, own, visits[below].first);
    add_distance(arena, &around, buffer, own, visits[thread].second);
  }
  int64_t x = usual_distance(across), y = usual_distance(down), loop = usual_distance(around);
  bool is_2d = launch->block.y > 1 || launch->grid.y > 1;
  if (x > 1 || y > 1) return (Guess){x > y ? x : y, is_2d};
  // Threads in a line that go along the same row, until some go along the next.
  for (int i = 0; x == 0 && loop == 1 && i < across.count; i++)
    if (across.items[i] > 1) return (Guess){across.items[i], true};
  return (Guess){loop > 1 ? loop : 0, is_2d};
}

static void guess_in_launch(Arena *arena, const Trace *trace, const Launch *launch,
                            Guess *guesses) {
  Visit **visits = ARENA_ARRAY(arena, Visit *, trace->buffers.count);
  for (int id = launch->first_event; id < launch->first_event + launch->event_count; id++) {
    const Event *event = &trace->events.items[id];
    if (!event_is_access(event) || event->flags & EVENT_OUT_OF_BOUNDS) continue;
    if (!visits[event->buffer])
      visits[event->buffer] = ARENA_ARRAY(arena, Visit, launch->blocks * launch->threads);
    Visit *visit = &visits[event->buffer][event->thread];
    if (!visit->first)
      visit->first = event;
    else if (!visit->second && event->line == visit->first->line &&
             event->kind == visit->first->kind)
      visit->second = event;
  }
  for (int i = 0; i < trace->buffers.count; i++) {
    if (!visits[i] || guesses[i].is_sure) continue;
    const Buffer *buffer = &trace->buffers.items[i];
    Guess guess = guess_from(arena, launch, buffer, visits[i]);
    if (guess.width > 1 && guess.width < whole_length(buffer) &&
        (guess.is_sure || !guesses[i].width))
      guesses[i] = guess;
  }
}

static bool is_flat(const Buffer *buffer) {
  return !buffer->shape[0] && !buffer->rows && buffer->space != SPACE_REGISTER;
}

// An array that gives no sign is as wide as another of its length. A result may instead have the
// rows of one matrix and the columns of another, as a product has.
static int64_t borrowed_width(const Trace *trace, const BufferShape *shapes, const Buffer *buffer) {
  int64_t length = whole_length(buffer), width = 0;
  for (int i = 0; i < trace->buffers.count; i++) {
    if (!shape_is_matrix(shapes[i]) || trace->buffers.items[i].space == SPACE_SHARED) continue;
    if (whole_length(&trace->buffers.items[i]) == length) width = shapes[i].columns;
    for (int j = 0; j < i && !buffer->initial; j++)
      if (shapes[j].columns == shapes[i].rows && shapes[j].rows * shapes[i].columns == length)
        return shapes[i].columns;
  }
  return width;
}

static bool infer_shapes(const Trace *trace, BufferShape *shapes) {
  Arena *arena = arena_new(), *launch_arena = arena_new();
  Guess *guesses = ARENA_ARRAY(arena, Guess, trace->buffers.count);
  bool is_2d = false;
  for (int i = 0; i < trace->launches.count; i++) {
    if (trace->launches.items[i].kind == LAUNCH_KERNEL)
      guess_in_launch(launch_arena, trace, &trace->launches.items[i], guesses);
    arena_clear(launch_arena);
  }
  for (int i = 0; i < trace->buffers.count; i++)
    is_2d |= trace->buffers.items[i].space == SPACE_GLOBAL && guesses[i].is_sure;
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < trace->buffers.count; i++) {
      const Buffer *buffer = &trace->buffers.items[i];
      if (!is_flat(buffer) || shapes[i].is_inferred) continue;
      bool borrows = pass == 1 && buffer->space == SPACE_GLOBAL;
      shapes[i] = shape_with_width(
          buffer, borrows ? borrowed_width(trace, shapes, buffer) : guesses[i].width);
      shapes[i].is_inferred = shapes[i].rows > 1;
    }
  arena_free(launch_arena);
  arena_free(arena);
  return is_2d;
}

BufferShape *shapes_of(Arena *arena, const Trace *trace, bool *is_2d) {
  BufferShape *shapes = ARENA_ARRAY(arena, BufferShape, trace->buffers.count);
  *is_2d = false;
  for (int i = 0; i < trace->buffers.count; i++) {
    const Buffer *buffer = &trace->buffers.items[i];
    shapes[i] = declared_shape(buffer);
    // Rows that were only given are not enough, and a program's shared table may hold anything.
    if (trace->program)
      *is_2d |= buffer->space == SPACE_GLOBAL && shape_is_matrix(shapes[i]);
    else
      *is_2d |= buffer->rows > 0 && (buffer->role == ROLE_SCRATCH || buffer->role == ROLE_OUTPUT);
  }
  if (trace->program) *is_2d |= infer_shapes(trace, shapes);
  return shapes;
}
