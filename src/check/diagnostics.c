#include "check/diagnostics.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "check/source/tokens.h"

// After the > or } that closes the bracket at `open`.
static const char *past_bracket(const char *open) {
  int depth = 0;
  do depth += (*open == '<' || *open == '{') - (*open == '>' || *open == '}');
  while (*++open && depth);
  return open;
}

static void append_plainly(Text *text, const char *at, const char *end) {
  static const char *const hidden[] = {
      "own::file::", "own::", "traced_cpu::", "traced_gpu::", "own_given_"};
  while (at < end) {
    const char *before = at;
    for (int i = 0; i < COUNT_OF(hidden); i++)
      if (text_starts_with(at + 2 * text_starts_with(at, "::"), hidden[i]))
        at += 2 * text_starts_with(at, "::") + strlen(hidden[i]);
    if (text_starts_with(at, "Data<")) {
      const char *after = past_bracket(at + strlen("Data"));
      append_plainly(text, at + strlen("Data<"), after - 1);
      at = after;
    } else if (text_starts_with(at, " {aka ")) {
      at = past_bracket(at + 1);
    } else if (text_starts_with(at, " [with ") || text_starts_with(at, " [-f")) {
      return;
    }
    if (at == before) text_append_bytes(text, at++, 1);
  }
}

// "checked.cu:12:3:", "checked.cu(12):" or "line 12 of checked.cu"; 0 if the text has none.
static int line_in(const char *text) {
  const char *name = strstr(text, DIAGNOSTICS_FILE);
  if (!name) return 0;
  const char *after = name + strlen(DIAGNOSTICS_FILE), *words = strstr(text, " at line ");
  if (*after == ':' || *after == '(') return (int)strtol(after + 1, NULL, 10);
  return words ? (int)strtol(words + strlen(" at line "), NULL, 10) : 0;
}

bool diagnostics_explain(Arena *arena, const char *output, Error *error) {
  const char *complaint = NULL;
  int line = 0;
  bool is_own_line = false;
  char *rest = NULL;
  for (char *row = strtok_r(utf8_repaired(arena, output), "\n", &rest); row && !(complaint && line);
       row = strtok_r(NULL, "\n", &rest)) {
    const char *found = complaint ? NULL : strstr(row, "error: ");
    if (found) complaint = found + strlen("error: ");
    if (found && line_in(row)) is_own_line = true;
    // An error in a template comes with the lines that led to it, the nearest first.
    if (line_in(row) && (found || !line)) line = line_in(row);
  }
  if (!complaint || !line)
    return error_set(error, ERROR_MACHINE, "the compiler failed: %.300s",
                     complaint ? complaint : output);

  if (strstr(complaint, "CpuExtent"))
    return tokens_refuse(
        error, line,
        "threadIdx, blockIdx, blockDim and gridDim are not numbers: write threadIdx.x");
  if (strstr(complaint, "constant expression") && strstr(output, "own::shared"))
    return tokens_refuse(error, line,
                         "the size of a __shared__ array must be a constant; for one that depends "
                         "on n, write extern __shared__ and []");
  Text plain = {.arena = arena};
  append_plainly(&plain, complaint, complaint + strlen(complaint));
  bool wants_plain = strstr(complaint, "Data<") && !strchr(complaint, '*') &&
                     (strstr(complaint, "convert") || strstr(complaint, "conversion") ||
                      strstr(complaint, "incompatible"));
  if (wants_plain)
    return tokens_refuse(error, line,
                         "data in a struct's field, a switch or a global variable is not "
                         "supported: keep it in local variables and arrays");
  return tokens_refuse(
      error, line, "%s%s",
      is_own_line ? "" : "these arguments are not supported here: ", text_string(&plain));
}
