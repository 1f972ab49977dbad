#include "runtime/heap.h"

#include <stdlib.h>
#include <string.h>

#include "base/address.h"
#include "base/platform/filesystem.h"
#include "base/platform/library.h"
#include "runtime/allocations.h"
#include "runtime/host_stack.h"

// Blocks beyond this many are not followed. The spare room holds doubles that were counted as
// bytes.
enum { MOST_BLOCKS = 4096, SPARE_TIMES = 7, MOST_SPARE = 32 << 20 };

static const unsigned char SEAL[16] = {0xd7, 0x3b, 0xa9, 0xe5, 0x91, 0xc3, 0x8d, 0xf1,
                                       0xb7, 0x9b, 0xcd, 0xa3, 0xe9, 0x87, 0xdb, 0x95};

typedef struct {
  unsigned char *start;
  size_t size;
  uint64_t caller;
  const char *call;
  bool is_told;
} HeapBlock;

static HeapBlock blocks[MOST_BLOCKS];  // By address.
static int block_count;

static size_t spare_after(size_t size) {
  return sizeof SEAL + (size < MOST_SPARE / SPARE_TIMES ? size * SPARE_TIMES : MOST_SPARE);
}

static int count_not_above(const void *pointer) {
  int low = 0, high = block_count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (address_of(blocks[middle].start) <= address_of(pointer))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Its spare room counts as part of it.
static HeapBlock *block_around(const void *pointer) {
  int count = count_not_above(pointer);
  HeapBlock *block = count ? &blocks[count - 1] : NULL;
  return block && address_of(pointer) - address_of(block->start) <
                      block->size + spare_after(block->size)
             ? block
             : NULL;
}

static const char *block_text(const HeapBlock *block) {
  SourceLine line = call_line_at(block->caller);
  call_mention(line);
  return arena_printf(runtime.scratch, "the %s that %s on %s gave", bytes_text(block->size),
                      block->call, line_text(line));
}

static const char *size_hint(const HeapBlock *block) {
  const char *source = line_source(call_line_at(block->caller));
  return text_equal(block->call, "malloc") && !strstr(source, "sizeof")
             ? " malloc counts bytes: n numbers need n * sizeof."
             : "";
}

static void report_if_overrun(HeapBlock *block) {
  if (block->is_told || memcmp(block->start + block->size, SEAL, sizeof SEAL) == 0) return;
  block->is_told = true;
  SourceLine line = call_line();
  call_set_line(call_line_at(block->caller));
  call_report(FINDING_OUT_OF_BOUNDS, false, "The host code writes past the end of %s.%s",
              block_text(block), size_hint(block));
  call_set_line(line);
}

void heap_report_overruns(void) {
  for (int i = 0; i < block_count; i++) report_if_overrun(&blocks[i]);
}

bool heap_holds(const void *pointer) {
  return block_around(pointer);
}

bool heap_check_fit(const void *pointer, uint64_t size) {
  HeapBlock *block = block_around(pointer);
  if (!block && !host_stack_is_overrun(pointer, size)) return true;
  if (!block) {
    Place held = memory_place(host_stack_word(pointer));
    call_report(FINDING_OUT_OF_BOUNDS, false,
                "%s on %s covers %s, which runs past the end of the local variable that it is "
                "given.%s It was left out, since it would wreck the program.",
                runtime.call, line_text(call_line()), bytes_text(size),
                held.region || heap_holds(held.pointer)
                    ? " That variable is a pointer: leave out the &."
                    : "");
    return false;
  }
  uint64_t offset = address_of(pointer) - address_of(block->start);
  if (offset <= block->size && size <= block->size - offset) {
    report_if_overrun(block);
    return true;
  }
  bool is_harmless = size <= block->size + spare_after(block->size) - offset;
  block->is_told = true;
  call_report(FINDING_OUT_OF_BOUNDS, false,
              "%s on %s covers %s%s, which runs past the end of %s.%s%s", runtime.call,
              line_text(call_line()), bytes_text(size),
              offset ? arena_printf(runtime.scratch, " from byte %s",
                                    text_grouped(runtime.scratch, (int64_t)offset))
                     : "",
              block_text(block), size_hint(block),
              is_harmless ? "" : " It was left out, since it would wreck the program.");
  return is_harmless;
}

static size_t with_spare(size_t size) {
  return block_count < MOST_BLOCKS && size < SIZE_MAX / 2 ? size + spare_after(size) : size;
}

static void follow(void *start, size_t size, size_t given, const void *caller) {
  if (!start || given == size || block_count == MOST_BLOCKS) return;
  int at = count_not_above(start);
  memmove(&blocks[at + 1], &blocks[at], sizeof(HeapBlock) * (size_t)(block_count++ - at));
  blocks[at] = (HeapBlock){start, size, address_of(caller) - 1, runtime.call, false};
  memcpy(blocks[at].start + size, SEAL, sizeof SEAL);
}

static void forget(const void *start) {
  HeapBlock *block = block_around(start);
  if (!block || block->start != start) return;
  report_if_overrun(block);
  memmove(block, block + 1, sizeof(HeapBlock) * (size_t)(&blocks[--block_count] - block));
}

// Freeing CUDA's memory this way crashes a real program, or ruins its heap.
static bool may_free(void *pointer) {
  if (heap_holds(pointer)) {
    forget(pointer);
    return true;
  }
  Place place = memory_place(pointer);
  if (!place.region || memory_allocation(place.region)->kind == MEMORY_REGISTERED) return true;
  call_report(FINDING_CRASH, false,
              "%s on %s is given %s, which would crash the program. That memory needs %s.",
              runtime.call, line_text(call_line()), memory_place_text(place),
              memory_allocation(place.region)->kind == MEMORY_PINNED ? "cudaFreeHost" : "cudaFree");
  return false;
}

static void leave(const bool *has_locked) {
  if (*has_locked) call_unlock();
}

// The lock also keeps an interruption from striking inside the C library's heap.
#define BEGIN_HEAP_CALL(name) \
  __attribute__((cleanup(leave), unused)) bool has_locked = call_lock(name)

static void *host_malloc(size_t size) {
  BEGIN_HEAP_CALL("malloc");
  size_t given = with_spare(size);
  void *start = malloc(given);
  follow(start, size, given, __builtin_return_address(0));
  return start;
}

static void *host_calloc(size_t count, size_t each) {
  BEGIN_HEAP_CALL("calloc");
  size_t size;
  if (__builtin_mul_overflow(count, each, &size)) return calloc(count, each);
  size_t given = with_spare(size);
  void *start = calloc(1, given);
  follow(start, size, given, __builtin_return_address(0));
  return start;
}

// A block that grows is no longer followed.
static void *host_realloc(void *pointer, size_t size) {
  BEGIN_HEAP_CALL("realloc");
  return may_free(pointer) ? realloc(pointer, size) : NULL;
}

static void host_free(void *pointer) {
  BEGIN_HEAP_CALL("free");
  if (may_free(pointer)) free(pointer);
}

#ifdef __SANITIZE_ADDRESS__
// The sanitizer has its own new, but the C++ library's delete, which is called below, uses free.
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
  return "alloc_dealloc_mismatch=0";
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

// Where the C++ library is linked into the program's own, its new and delete are malloc and free.
static LibraryFunction of_cpp_library(LibraryFunction *function, const char *name) {
  if (!*function) *function = library_function("libstdc++.so.6", name, &(Error){0});
  if (!*function)
    *function = text_equal(name, "_Znam") ? (LibraryFunction)malloc : (LibraryFunction)free;
  return *function;
}

// It may throw, so the lock is not held around it.
static void *host_new_array(size_t size) {
  static LibraryFunction real;
  size_t given;
  {
    BEGIN_HEAP_CALL("new[]");
    given = with_spare(size);
    of_cpp_library(&real, "_Znam");
  }
  void *start = ((void *(*)(size_t))real)(given);
  BEGIN_HEAP_CALL("new[]");
  follow(start, size, given, __builtin_return_address(0));
  return start;
}

static void host_delete_array(void *pointer) {
  static LibraryFunction real;
  BEGIN_HEAP_CALL("delete[]");
  if (may_free(pointer)) ((void (*)(void *))of_cpp_library(&real, "_ZdaPv"))(pointer);
}

// Programs often end an array from new[] with a plain delete.
static void host_delete(void *pointer) {
  static LibraryFunction real;
  BEGIN_HEAP_CALL("delete");
  if (may_free(pointer)) ((void (*)(void *))of_cpp_library(&real, "_ZdlPv"))(pointer);
}

// The C library may move the block that these are given.
static long host_getdelim(char **line, size_t *size, int end, FILE *stream) {
  {
    BEGIN_HEAP_CALL("getdelim");
    if (line) forget(*line);
  }
  return stream_read_until(line, size, end, stream);
}

static long host_getline(char **line, size_t *size, FILE *stream) {
  return host_getdelim(line, size, '\n', stream);
}

const RuntimeCall HEAP_CALLS[] = {
    CALL_AS("malloc", host_malloc),        CALL_AS("calloc", host_calloc),
    CALL_AS("realloc", host_realloc),      CALL_AS("free", host_free),
    CALL_AS("_Znam", host_new_array),      CALL_AS("_ZdaPv", host_delete_array),
    CALL_AS("_ZdaPvm", host_delete_array), CALL_AS("_ZdlPv", host_delete),
    CALL_AS("_ZdlPvm", host_delete),       CALL_AS("getdelim", host_getdelim),
    CALL_AS("getline", host_getline),      {0},
};
