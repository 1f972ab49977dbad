#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Large requests get a chunk of their own, which can grow in place. Under AddressSanitizer every
// request does, so that overruns are caught.
#ifdef __SANITIZE_ADDRESS__
enum { CHUNK_SIZE = 0, LARGE_REQUEST = 0 };
#else
enum { CHUNK_SIZE = 64 * 1024, LARGE_REQUEST = 16 * 1024 };
#endif

enum { SHORT_TEXT = 256 };

typedef struct Chunk {
  struct Chunk *next, *previous;
  alignas(max_align_t) char bytes[];
} Chunk;

struct Arena {
  Chunk *chunks;
  char *unused;
  size_t unused_size;
};

static void *checked(void *memory) {
  if (memory) return memory;
  fputs("upsweep: out of memory\n", stderr);
  _Exit(3);
}

static char *add_chunk(Arena *arena, size_t size) {
  Chunk *chunk = checked(calloc(1, sizeof(Chunk) + size));
  chunk->next = arena->chunks;
  if (chunk->next) chunk->next->previous = chunk;
  arena->chunks = chunk;
  return chunk->bytes;
}

Arena *arena_new(void) {
  return checked(calloc(1, sizeof(Arena)));
}

void arena_clear(Arena *arena) {
  for (Chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
    next = chunk->next;
    free(chunk);
  }
  *arena = (Arena){0};
}

void arena_free(Arena *arena) {
  if (arena) arena_clear(arena);
  free(arena);
}

void *arena_alloc(Arena *arena, size_t size) {
  if (size + 1 > LARGE_REQUEST) return add_chunk(arena, size);
  size = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
  if (size > arena->unused_size) {
    arena->unused = add_chunk(arena, CHUNK_SIZE);
    arena->unused_size = CHUNK_SIZE;
  }
  char *memory = arena->unused;
  arena->unused += size;
  arena->unused_size -= size;
  return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_alloc(arena, size);
  if (size) memcpy(copy, data, size);
  return copy;
}

void *arena_grow(Arena *arena, void *data, size_t old_size, size_t new_size) {
  if (!data || old_size + 1 <= LARGE_REQUEST) {
    void *larger = arena_alloc(arena, new_size);
    if (data) memcpy(larger, data, old_size);
    return larger;
  }
  Chunk *chunk = checked(realloc((char *)data - offsetof(Chunk, bytes), sizeof(Chunk) + new_size));
  *(chunk->previous ? &chunk->previous->next : &arena->chunks) = chunk;
  if (chunk->next) chunk->next->previous = chunk;
  return chunk->bytes;
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
  return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_strdup(Arena *arena, const char *text) {
  return text ? arena_strndup(arena, text, strlen(text)) : NULL;
}

// Most texts are short, and are formatted only once.
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
  char short_text[SHORT_TEXT];
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(short_text, sizeof short_text, format, again) + 1;
  va_end(again);
  if (size && size <= sizeof short_text) return arena_copy(arena, short_text, size);
  char *text = arena_alloc(arena, size);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vprintf(arena, format, arguments);
  va_end(arguments);
  return text;
}
