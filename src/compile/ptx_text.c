#include "compile/ptx_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "compile/sources.h"

const char *ptx_text_without_folders(Arena *arena, const char *ptx) {
  Text text = {.arena = arena};
  for (const char *at; (at = strstr(ptx, "\t.file\t"));) {
    const char *row = arena_strndup(arena, at, strcspn(at, "\n")), *quote = strchr(row, '"'), *end;
    text_append_bytes(&text, ptx, (size_t)(at - ptx));
    ptx = at + strlen(row);
    if (quote && sources_find_copy(row, &end) >= 0) {
      const char *name = strstr(row, COPY_PREFIX);
      text_printf(&text, "%.*s\"%.*s\"", (int)(quote - row), row, (int)(end - name), name);
    } else {
      text_append(&text, row);
    }
  }
  text_append(&text, ptx);
  return text_string(&text);
}

bool ptx_text_has_outside_calls(Arena *arena, const char *ptx) {
  for (const char *at = ptx; (at = strstr(at, "\n.extern .func"));) {
    at += strlen("\n.extern .func");
    at += strspn(at, " ");
    if (*at == '(') at += strcspn(at, ")");
    at += strspn(at, ") ");
    if (!text_is_among(arena_strndup(arena, at, strcspn(at, "( \n")),
                       "vprintf malloc free __assertfail"))
      return true;
  }
  return false;
}

// The line of the instruction at `at`, if it is in one of the user's files.
static SourceLine line_at(Arena *arena, const char *ptx, const char *at) {
  while (at > ptx && !text_starts_with(at, "\t.loc\t")) at--;
  char *rest;
  long file = strtol(at + strlen("\t.loc\t"), &rest, 10);
  const char *row = strstr(at, arena_printf(arena, "\t.file\t%ld ", file)), *end;
  int source = row ? sources_find_copy(arena_strndup(arena, row, strcspn(row, "\n")), &end) : -1;
  return source < 0 ? (SourceLine){0} : (SourceLine){source, (int)strtol(rest, NULL, 10)};
}

bool ptx_text_find_host_call(Arena *arena, const char *ptx, Diagnostic *diagnostic) {
  static const struct {
    const char *callee, *name, *remedy;
  } refused[] = {
      {"\n\t_ZSt3minI", "std::min", "min"},
      {"\n\t_ZSt3maxI", "std::max", "max"},
      {"\n\t_ZSt5clampI", "std::clamp", "min and max"},
      {"\n\t_ZNSt14numeric_limitsI", "std::numeric_limits", "a constant such as FLT_MAX"},
  };
  for (int i = 0; i < COUNT_OF(refused); i++)
    for (const char *at = ptx; (at = strstr(at, refused[i].callee)); at++) {
      SourceLine line = line_at(arena, ptx, at);
      if (!line.line) continue;
      *diagnostic = (Diagnostic){
          DIAGNOSTIC_ERROR, line,
          arena_printf(arena, "%s is host code, which nvcc does not let a kernel call; use %s",
                       refused[i].name, refused[i].remedy)};
      return true;
    }
  return false;
}
