#include "runtime/labels.h"

#include <ctype.h>
#include <string.h>

#include "runtime/call.h"
#include "runtime/library_call.h"

// NULL unless one of `ends` follows it.
static const char *name_at(const char *at, const char *ends) {
  at += strspn(at, " (");
  size_t length = 0;
  while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.') length++;
  bool is_whole = length && at[length] && strchr(ends, at[length]);
  return is_whole ? arena_strndup(runtime.scratch, at, length) : NULL;
}

// cudaMalloc(&a, n); cudaMalloc((void **)&b, n);
static NameArray names_of_calls(const char *at) {
  NameArray names = {0};
  while ((at = strstr(at, runtime.call))) {
    at += strlen(runtime.call);
    if (*at != '(' && *at != ' ') continue;
    at += strcspn(at, "&,");
    ARRAY_PUSH(runtime.scratch, names, *at == '&' ? name_at(at + 1, " ,)") : NULL);
  }
  return names;
}

// thrust::device_vector<int> a(n), b = a;
static NameArray names_of_vectors(const char *at) {
  NameArray names = {0};
  at = strstr(at, "device_vector<");
  for (int depth = 0; at && *at && *at != ';'; at++) {
    depth += !!strchr("<({[", *at) - !!strchr(">)}]", *at);
    if (depth == 0 && *at == (names.count ? ',' : '>'))
      ARRAY_PUSH(runtime.scratch, names, name_at(at + 1, " ({=,;"));
  }
  return names;
}

static int made_just_before(SourceLine line) {
  static SourceLine last;
  static const char *last_call;
  static int count;
  bool is_same = last.source == line.source && last.line == line.line && last_call == runtime.call;
  count = is_same ? count + 1 : 0;
  last = line;
  last_call = runtime.call;
  return count;
}

const char *labels_next(void) {
  static int temporaries;
  const char *source = line_source(call_line()), *call = library_call_name();
  int position = made_just_before(call_line());
  if (!call) {
    NameArray names = names_of_calls(source);
    return names.count ? names.items[position % names.count] : NULL;
  }
  if (!text_equal(call, "thrust::device_vector"))
    return arena_printf(runtime.scratch, "temporary %d", ++temporaries);
  NameArray names = names_of_vectors(source);
  return position < names.count ? names.items[position] : NULL;
}
