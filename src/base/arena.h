// Memory with a lifetime (a frame, a run, the app) in place of an owner for each object.
// An arena belongs to one thread at a time. Running out of memory ends the program with status 3.
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);  // Accepts NULL.
void arena_clear(Arena *arena);

// Zeroed, and aligned for any type.
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
// Keeps the first `old_size` bytes; the rest are not zeroed. `data` may be NULL.
void *arena_grow(Arena *arena, void *data, size_t old_size, size_t new_size)
    __attribute__((returns_nonnull));

char *arena_strdup(Arena *arena, const char *text);  // NULL for NULL.
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))
