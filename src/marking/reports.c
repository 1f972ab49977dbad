#include "marking/reports.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/utf8.h"
#include "marking/report_page.h"
#include "trace/source.h"

// A spreadsheet keeps this many digits of a number.
enum { EXACT_DIGITS = 15 };

// Whether a spreadsheet would take it for a formula, a date or another number than it spells.
static bool would_be_changed(const char *field) {
  field += strspn(field, " ");
  if (*field && strchr("=+-@\t\r\n", *field)) return true;
  size_t length = strlen(field);
  if (!isdigit((unsigned char)*field) || strspn(field, "0123456789.,-/:eE% ") < length)
    return false;
  return *field == '0' || length > EXACT_DIGITS || strspn(field, "0123456789") < length;
}

static void add_field(Text *csv, const char *field, const char *end) {
  field = utf8_repaired(csv->arena, field);
  text_append(csv, would_be_changed(field) ? "\"'" : "\"");
  for (; *field; field++) {
    if (*field == '"') text_append(csv, "\"");
    text_append_bytes(csv, strchr("\r\n", *field) ? " " : field, 1);
  }
  text_printf(csv, "\"%s", end);
}

static void write_csv(Text *text, const Marks *marks) {
  Text csv = {.arena = text->arena};
  text_append(&csv, "student,passed,score,verdict,status,cases_right,cases,file\r\n");
  for (const MarkRow *row = marks->rows.items; row < marks->rows.items + marks->rows.count; row++) {
    add_field(&csv, row->submission->student, ",");
    text_printf(&csv, "%s,%g,", row->has_passed ? "yes" : "no", row->score);
    add_field(&csv, marking_verdict(text->arena, row), ",");
    text_printf(&csv, "%s,%d,%d,", row->status, row->cases_right, marks->cases);
    add_field(&csv, row->submission->file ? row->submission->file : "", "\r\n");
  }
  // Without the mark, Excel garbles accents.
  if (utf8_count(csv.bytes, csv.length) < csv.length) text_append(text, "\xEF\xBB\xBF");
  text_append(text, csv.bytes);
}

static const char *feedback(Arena *arena, const MarkRow *row) {
  Text text = {.arena = arena};
  text_append(&text, row->headline);
  for (int i = 0; i < row->remarks.count; i++) {
    const Remark *remark = &row->remarks.items[i];
    text_printf(&text, "\n\n%s: %s", remark->kind, remark->message);
    for (int k = 0; k < remark->lines.count; k++)
      text_printf(&text, "\n%5d | %s", remark->lines.items[k],
                  source_line_text(arena, row->submission->text, remark->lines.items[k]));
  }
  if (row->cause) text_printf(&text, "\n\nWhy? %s", row->cause);
  return utf8_repaired(arena, text.bytes);
}

// Gradescope runs one submission at a time. For a class, each is a test and the score is their
// mean.
static void write_gradescope(Text *text, const Marks *marks) {
  enum { DIGITS = 10 };
  Arena *arena = text->arena;
  json_t *tests = json_array();
  double total = 0;
  for (const MarkRow *row = marks->rows.items; row < marks->rows.items + marks->rows.count; row++) {
    const char *student = row->submission->student;
    total += row->score;
    json_array_append_new(
        tests, json_pack("{ss sf si ss ss ss s{ss sb ss}}", "name", student, "score", row->score,
                         "max_score", marks->options.points, "status",
                         row->has_passed ? "passed" : "failed", "output", feedback(arena, row),
                         "output_format", "text", "extra_data", "student", student, "passed",
                         row->has_passed, "status", row->status));
  }
  json_t *results = json_pack(
      "{sf ss ss so}", "score", total / marks->rows.count, "output",
      arena_printf(arena, "%s: %s", marks->exercise->title, marking_summary(arena, marks)),
      "output_format", "text", "tests", tests);
  char *dumped = json_dumps(results, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
  text_printf(text, "%s\n", dumped);
  free(dumped);
  json_decref(results);
}

const ReportFormat *report_format_of(const char *path, Error *error) {
  static const ReportFormat FORMATS[] = {{".csv", false, write_csv},
                                         {".html", true, report_page_write},
                                         {".json", false, write_gradescope}};
  const char *ending = strrchr(file_base_name(path), '.');
  for (int i = 0; ending && i < COUNT_OF(FORMATS); i++)
    if (text_find_name(ending, &FORMATS[i].ending, 1) == 0) return &FORMATS[i];
  error_of_option(error, "o", "%s must end in .csv, .html or .json", path);
  return NULL;
}
