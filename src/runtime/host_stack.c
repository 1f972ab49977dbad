#include "runtime/host_stack.h"

#include <string.h>

#include "base/address.h"
#include "base/platform/traps.h"

enum { MOST_STACK = 64 << 20 };

typedef struct {
  uint64_t start, end;
  bool is_inside, is_cut;  // Of the stack; by the start of a frame.
} StackSearch;

static bool search_frame(StackFrame frame, void *data) {
  StackSearch *search = data;
  search->is_inside = frame.stack > search->start;
  search->is_cut = search->is_inside && frame.stack < search->end;
  return !search->is_inside;
}

static StackSearch search_stack(const void *pointer, uint64_t size) {
  StackSearch search = {address_of(pointer), address_of(pointer) + size, false, false};
  if (address_of(pointer) - address_of(__builtin_frame_address(0)) < MOST_STACK)
    stack_walk(search_frame, &search);
  return search;
}

void *host_stack_word(const void *pointer) {
  void *word = NULL;
  if (address_of(pointer) % sizeof word == 0 && search_stack(pointer, 0).is_inside)
    memcpy(&word, pointer, sizeof word);
  return word;
}

bool host_stack_is_overrun(const void *pointer, uint64_t size) {
  return search_stack(pointer, size).is_cut;
}
