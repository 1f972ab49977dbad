#include "marking/report_page.h"

#include "base/utf8.h"
#include "export/markup.h"

enum { MOST_LISTED_LINES = 400, LONGEST_LINE = 240 };

static const char *escaped(const Text *page, const char *text) {
  return markup_escaped(page->arena, utf8_repaired(page->arena, text));
}

static const char *tone_of(const MarkRow *row) {
  return row->has_passed ? "good" : row->needs_a_person ? "unsure" : "bad";
}

static void add_table_row(Text *table, const MarkRow *row, int number) {
  const char *student = escaped(table, row->submission->student);
  text_append(table, "<tr><td><bdi>");
  if (row->has_passed)
    text_append(table, student);
  else
    text_printf(table, "<a href=\"#row-%d\">%s</a>", number, student);
  text_printf(table,
              "</bdi></td><td><span class=\"tag %s\">%s</span></td><td class=\"number\">%g</td>"
              "<td>%s</td></tr>\n",
              tone_of(row), row->status, row->score, escaped(table, row->headline));
}

static bool is_blamed(const MarkRow *row, int line) {
  for (int i = 0; i < row->remarks.count; i++)
    for (int k = 0; k < row->remarks.items[i].lines.count; k++)
      if (row->remarks.items[i].lines.items[k] == line) return true;
  return false;
}

static void add_listing(Text *page, const MarkRow *row) {
  text_printf(page, "<div><h3><bdi>%s</bdi></h3><pre>", escaped(page, row->submission->file));
  const char *at = row->submission->text;
  for (int line = 1; *at; line++) {
    size_t length = strcspn(at, "\n");
    bool blamed = is_blamed(row, line);
    if (blamed || line <= MOST_LISTED_LINES) {
      char *text = arena_strndup(page->arena, at, length);
      text[utf8_skip(text, LONGEST_LINE)] = '\0';
      text_printf(page, "<span%s><i>%d</i>%s</span>", blamed ? " class=\"blamed\"" : "", line,
                  escaped(page, text));
    } else if (line == MOST_LISTED_LINES + 1) {
      text_append(page, "<span><i></i>…</span>");
    }
    at += length + (at[length] == '\n');
  }
  text_append(page, "</pre></div>\n");
}

static void add_failure(Text *page, const Marks *marks, const MarkRow *row, int number) {
  text_printf(page,
              "<section id=\"row-%d\"><h2><bdi>%s</bdi> <small>%g of %d</small></h2>\n"
              "<p class=\"headline\">%s</p>\n",
              number, escaped(page, row->submission->student), row->score, marks->options.points,
              escaped(page, row->headline));
  for (int i = 0; i < row->remarks.count; i++) {
    const Remark *remark = &row->remarks.items[i];
    text_printf(page, "<p><span class=\"tag %s\">%s", tone_of(row), remark->kind);
    if (remark->line) text_printf(page, ", line %d", remark->line);
    text_printf(page, "</span> %s</p>\n", escaped(page, remark->message));
  }
  if (row->cause) text_printf(page, "<p><b>Why?</b> %s</p>\n", escaped(page, row->cause));
  text_append(page, "<div class=\"evidence\">");
  if (row->submission->text) add_listing(page, row);
  if (row->figure) text_printf(page, "<figure>%s</figure>", row->figure);
  text_append(page, "</div></section>\n");
}

static const char *method_words(Arena *arena, const Marks *marks) {
  const NameArray *skipped = &marks->roster->skipped;
  Text text = {.arena = arena};
  text_printf(&text, "Each submission was compiled by %s and tried on %s with seed %d, %s.",
              marks->compiler, text_count(arena, marks->cases, "case"), marks->options.seed,
              marks->options.is_unconfined ? "without confinement" : "confined by bubblewrap");
  if (skipped->count)
    text_printf(&text, " Left out, as they are not CUDA: %s.",
                text_series(arena, skipped->items, skipped->count));
  return text.bytes;
}

void report_page_write(Text *page, const Marks *marks) {
  Arena *arena = page->arena;
  Text table = {.arena = arena};
  for (int i = 0; i < marks->rows.count; i++) add_table_row(&table, &marks->rows.items[i], i);
  text_append(page, markup_template(arena, "marks.html",
                                    VALUES("title", escaped(page, marks->exercise->title),
                                           "summary", marking_summary(arena, marks), "method",
                                           escaped(page, method_words(arena, marks)), "rows",
                                           text_string(&table))));
  for (int i = 0; i < marks->rows.count; i++)
    if (!marks->rows.items[i].has_passed) add_failure(page, marks, &marks->rows.items[i], i);
  text_append(page, "</body>\n</html>\n");
}
