#include "cli/why_report.h"

#include "analysis/why/why.h"
#include "base/utf8.h"
#include "cli/terminal.h"
#include "trace/source.h"

enum { LONGEST_QUOTE = 160 };

// -1 if the run has no steps.
static int step_of(const Analysis *analysis) {
  return analysis->explained ? ARRAY_LAST(analysis->explained->findings).step : -1;
}

void why_report_print(Arena *arena, const Analysis *analysis) {
  const Cause *cause = analysis->cause;
  if (!cause) return;
  terminal_print(STYLE_STRONG, "Why is it wrong?");
  terminal_print(STYLE_PLAIN, "\n  ");
  terminal_print_wrapped(cause->message, 2);
  SourceLine line = cause->lines[0];
  if (!line.line) return;
  const SourceFile *source = &analysis->trace->sources.items[line.source];
  const char *text = source_line_text(arena, source->text, line.line);
  if (strlen(text) > LONGEST_QUOTE)
    text = arena_printf(arena, "%.*s…", utf8_start(text, LONGEST_QUOTE), text);
  if (line.source) terminal_print(STYLE_FAINT, "  in %s:\n", source->path);
  terminal_print(STYLE_BAD, "%6d | ", line.line);
  terminal_print(STYLE_PLAIN, "%s\n", text);
}

void why_report_write(JsonWriter *writer, const Analysis *analysis, json_t *cell) {
  const Cause *cause = analysis->cause;
  if (!cause) return;
  json_t *lines = json_array();
  for (int i = 0; i < CAUSE_MOST_LINES; i++)
    if (cause->lines[i].line && cause->lines[i].source == cause->lines[0].source)
      json_array_append_new(lines, json_integer(cause->lines[i].line));
  const char *file =
      cause->lines[0].line ? analysis->trace->sources.items[cause->lines[0].source].path : NULL;
  json_t *object = json_pack("{ss so si so so}", "kind", CAUSE_NAMES[cause->kind], "file",
                             json_of_text(file), "line", cause->lines[0].line, "lines", lines,
                             "message", json_of_text(cause->message));
  if (step_of(analysis) >= 0) json_object_set_new(object, "step", json_integer(step_of(analysis)));
  if (cell) json_object_set_new(object, "cell", cell);
  json_writer_member(writer, "why", object);
}

void why_report_print_smaller(Arena *arena, SmallerCase smaller) {
  if (!smaller.n) return;
  terminal_print(STYLE_PLAIN, "\n");
  terminal_print_wrapped(
      arena_printf(arena, "The smallest case that still fails is easier to read: %s.",
                   smaller_flags(arena, smaller)),
      0);
}

void why_report_write_smaller(JsonWriter *writer, SmallerCase smaller) {
  if (!smaller.n) return;
  json_t *object = json_pack("{si}", "n", smaller.n);
  if (smaller.block)
    json_object_set_new(object, smaller.is_tile ? "tile" : "block", json_integer(smaller.block));
  json_writer_member(writer, "smallest_failing", object);
}
