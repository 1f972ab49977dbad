#include "analysis/why/code_lines.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "trace/source.h"

enum { TAB_COLUMNS = 4, FARTHEST_CONDITION = 60, FARTHEST_IDLE = 200 };

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

const char *code_lines_text(const ValueFlow *flow, SourceLine line) {
  return source_line_text(flow->arena, flow->trace->sources.items[line.source].text, line.line);
}

static int indent_of(const ValueFlow *flow, SourceLine line) {
  const char *at = flow->trace->sources.items[line.source].text;
  for (int number = 1; at && number < line.line; number++)
    if ((at = strchr(at, '\n'))) at++;
  int columns = 0;
  for (; at && (*at == ' ' || *at == '\t'); at++) columns += *at == ' ' ? 1 : TAB_COLUMNS;
  return columns;
}

static bool starts_condition(const char *text) {
  static const char *const WORDS[] = {"for", "while", "if", "else if", "} else if"};
  for (int i = 0; i < COUNT_OF(WORDS); i++)
    if (text_starts_with(text, WORDS[i]) && strchr(" (", text[strlen(WORDS[i])])) return true;
  return false;
}

int code_lines_conditions(const ValueFlow *flow, SourceLine chief, SourceLine *conditions) {
  int count = 0, indent = indent_of(flow, chief);
  for (SourceLine line = {chief.source, chief.line - 1};
       line.line > 0 && line.line > chief.line - FARTHEST_CONDITION && indent &&
       count < CAUSE_MOST_LINES - 1;
       line.line--) {
    const char *text = code_lines_text(flow, line);
    int own = indent_of(flow, line);
    if (!*text || strchr("/#{", *text) || own > indent) continue;
    bool leaves = strstr(text, "return") || strstr(text, "continue") || strstr(text, "break");
    if (starts_condition(text) && (own < indent || leaves)) conditions[count++] = line;
    indent = own;
  }
  return count;
}

// Whether the code has `array[...]` or `*array`, to the left of an assignment or else not.
static bool accesses(const char *code, const char *array, EventKind kind) {
  for (const char *at = code; *array && *code != '/' && (at = strstr(at, array)); at++) {
    const char *after = at + strlen(array);
    bool is_pointed = at > code && at[-1] == '*' && !is_name_character(*after);
    if ((at > code && is_name_character(at[-1])) || (*after != '[' && !is_pointed)) continue;
    for (int depth = 0; *after && (depth || *after == '['); after++)
      depth += (*after == '[') - (*after == ']');
    after += strspn(after, " +-*");
    if ((after[0] == '=' && after[1] != '=') == (kind == EVENT_STORE)) return true;
  }
  return false;
}

static bool begins_function(const char *code) {
  return strstr(code, "__global__") || strstr(code, "__device__");
}

SourceLine code_lines_idle(const ValueFlow *flow, SourceLine from, int buffer, EventKind kind) {
  const Buffer *array = &flow->trace->buffers.items[buffer];
  bool is_inside = from.line > 0;
  for (SourceLine line = {from.source, from.line + 1}; line.line < from.line + FARTHEST_IDLE;
       line.line++) {
    const char *text = code_lines_text(flow, line);
    if (*text == '}' && !indent_of(flow, line)) is_inside = false;
    if (!is_inside && from.line) break;
    bool declares = begins_function(text) || strstr(text, "__shared__");
    is_inside |= declares;
    if (!is_inside || declares || !accesses(text, array->array ? array->array : array->name, kind))
      continue;
    int id = flow->trace->events.count - 1;
    while (id && !(flow->events[id].kind == kind && flow->events[id].buffer == buffer &&
                   (int)flow->events[id].line == line.line))
      id--;
    if (!id) return line;
  }
  return (SourceLine){0};
}

bool code_lines_define(const char *code, const char *user) {
  bool is_macro = text_starts_with(code, "#define"), is_shape = text_starts_with(code, "dim3");
  for (const char *at = code; *at;) {
    size_t length = 0;
    while (is_name_character(at[length])) length++;
    const char *after = at + length + strspn(at + length, " ");
    bool is_set = is_macro || (after[0] == '=' && after[1] != '=') || (is_shape && *after == '(');
    for (const char *use = user; length && is_set && !isdigit((unsigned char)*at) && *use; use++)
      if (!strncmp(use, at, length) && !is_name_character(use[length]) &&
          (use == user || !is_name_character(use[-1])))
        return true;
    at += length ? length : 1;
  }
  return false;
}

// As a whole value, after a sign of assignment or of choice, and not as an index or a bound.
static bool gives_number(const char *code, double number) {
  for (const char *at = code; (at = strpbrk(at, "=?:(,")); at++) {
    char *end;
    if (*at == '=' && at > code && strchr("<>=!", at[-1])) continue;
    if ((float)strtod(at + 1, &end) == (float)number && end > at + 1) return true;
  }
  return false;
}

SourceLine code_lines_of_constant(const ValueFlow *flow, int id) {
  SourceLine user = flow_line(flow, id);
  double number = value_number(value_of_event(&flow->events[id]));
  const char *code = code_lines_text(flow, user);
  for (SourceLine line = user; line.line > 0 && line.line > user.line - FARTHEST_CONDITION;
       line.line--) {
    const char *text = code_lines_text(flow, line);
    if (begins_function(text)) break;
    bool may_give =
        line.line == user.line || (!starts_condition(text) && code_lines_define(text, code));
    if (may_give && gives_number(text, number)) return line;
  }
  return user;
}

// A name for threadIdx.x alone is seldom at fault.
SourceLine code_lines_of_index(const ValueFlow *flow, SourceLine user) {
  const char *code = code_lines_text(flow, user);
  Text indices = {.arena = flow->arena};
  for (const char *at = code; (at = strchr(at, '[')); at++)
    text_append_bytes(&indices, at, strcspn(at, "]"));
  for (SourceLine line = {user.source, user.line - 1};
       line.line > 0 && line.line > user.line - FARTHEST_CONDITION; line.line--) {
    const char *text = code_lines_text(flow, line);
    if (begins_function(text)) break;
    if (*text != '/' && strpbrk(text, "+-*/%<>") && code_lines_define(text, text_string(&indices)))
      return line;
  }
  return (SourceLine){0};
}

bool code_lines_is_launch(const ValueFlow *flow, SourceLine line) {
  return strstr(code_lines_text(flow, line), "<<<");
}
