#include "runtime/library_call.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/library.h"
#include "base/platform/traps.h"
#include "compile/platform/toolchain.h"
#include "runtime/call.h"

enum { MOST_LIBRARY_BYTES = 1 << 30, REMEMBERED = 64 };

// The namespaces that only keep versions apart are not what the user wrote.
static bool is_unwritten(const char *part) {
  return strstr(part, "_SM_") || text_ends_with(part, "_NS") || text_equal(part, "detail");
}

// A symbol begins with _ZN and the parts of its name, each after its length: _ZN6thrust4sortI...
static const char *name_of(const char *symbol) {
  if (!text_starts_with(symbol, "_ZN")) return NULL;
  Text name = {.arena = runtime.lasting};
  for (const char *at = symbol + strlen("_ZN") + (symbol[3] == 'K'); isdigit((unsigned char)*at);) {
    char *start;
    size_t length = strtoul(at, &start, 10);
    length = strnlen(start, length);
    const char *part = arena_strndup(runtime.scratch, start, length);
    if (!name.length && !text_is_among(part, "thrust cub")) return NULL;
    if (!is_unwritten(part)) text_printf(&name, "%s%s", name.length ? "::" : "", part);
    at = start + length;
  }
  return name.bytes;
}

static bool seek_callee(StackFrame frame, void *callee) {
  if (call_line_at(frame.instruction).line) return false;
  *(uint64_t *)callee = frame.instruction;
  return true;
}

const char *library_call_name(void) {
  static struct {
    uint64_t callee;
    const char *name;
  } known[REMEMBERED];
  static FileContents contents;
  const char *library = runtime.options.compiled->library;
  if (!library) return NULL;
  uint64_t callee = 0;
  stack_walk(seek_callee, &callee);
  size_t at = callee % REMEMBERED;
  if (known[at].callee == callee) return known[at].name;
  LibrarySpan span = library_span(library);
  bool is_inside = callee >= span.start && callee < span.end &&
                   (contents.size || file_read(runtime.lasting, library, MOST_LIBRARY_BYTES,
                                               &contents, &(Error){0}));
  const unsigned char *start = (const unsigned char *)contents.bytes;
  known[at].callee = callee;
  known[at].name = is_inside ? name_of(toolchain_function_at((Bytes){start, start + contents.size},
                                                             callee - span.start))
                             : NULL;
  return known[at].name;
}
