// Holds README.md and docs/ to the program: their tables, the options that they name, and links.
#include <ctype.h>
#include <glob.h>
#include <string.h>

#include "base/file.h"
#include "manual/tables.h"
#include "options/option.h"
#include "support/testing.h"

#define DOCS UPSWEEP_SOURCE_DIR "/docs/"
#define README UPSWEEP_SOURCE_DIR "/README.md"

static glob_t pages;

static char *read_page(const char *path) {
  FileContents page;
  Error error;
  if (!file_read(test_arena(), path, 1 << 20, &page, &error)) fail_msg("%s", error.message);
  return arena_strdup(test_arena(), page.bytes);
}

// Without its fenced blocks, whose links and headings are only examples.
static char *read_prose(const char *path) {
  Text prose = {.arena = test_arena()};
  size_t fence = 0;
  char *rest = read_page(path);
  for (char *line; (line = strsep(&rest, "\n"));) {
    size_t ticks = strspn(line + strspn(line, " "), "`");
    if (fence && ticks >= fence)
      fence = 0;
    else if (!fence && ticks >= strlen("```"))
      fence = ticks;
    else if (!fence)
      text_printf(&prose, "%s\n", line);
  }
  return arena_strdup(test_arena(), text_string(&prose));
}

// The tables stand between two comments.
static void expect_tables(const char *name, void (*append_tables)(Text *)) {
  Arena *arena = test_arena();
  const char *page = read_page(arena_printf(arena, DOCS "%s", name));
  const char *start = strstr(page, "-->\n"), *end = strstr(page, "<!-- End");
  assert_true(start && end > start);
  Text fresh = {.arena = arena};
  text_append_bytes(&fresh, page, (size_t)(start - page) + strlen("-->\n"));
  append_tables(&fresh);
  text_append(&fresh, end);
  if (text_equal(text_string(&fresh), page)) return;

  const char *path = arena_printf(arena, FRESH_PAGES "/%s", name);
  Error error;
  assert_true(file_write(path, fresh.bytes, (size_t)fresh.length, &error));
  fail_msg("docs/%s is out of date. To refresh it: cp %s " DOCS, name, path);
}

static void the_table_of_commands_is_the_programs(void **state) {
  (void)state;
  expect_tables("commands.md", tables_append_commands);
}

static void the_tables_of_options_are_the_programs(void **state) {
  (void)state;
  expect_tables("options.md", tables_append_options);
}

static void every_option_that_is_named_exists(void **state) {
  (void)state;
  for (size_t i = 0; i < pages.gl_pathc; i++)
    for (const char *at = read_prose(pages.gl_pathv[i]); (at = strstr(at, "`--"));) {
      at += strlen("`--");
      const char *name = arena_strndup(test_arena(), at, strcspn(at, "` ="));
      if (isalpha((unsigned char)*name) && !text_is_among(name, "help version") &&
          !option_find(IN_COMMANDS | IN_PAGES, name))
        fail_msg("%s names --%s, which is no option", pages.gl_pathv[i], name);
    }
}

// As GitHub makes a heading's anchor.
static bool has_anchor(const char *path, const char *anchor) {
  char *rest = read_prose(path);
  for (char *line; (line = strsep(&rest, "\n"));) {
    if (*line != '#') continue;
    Text made = {.arena = test_arena()};
    for (const char *at = line + strspn(line, "# "); *at; at++)
      if (isalnum((unsigned char)*at) || strchr(" -_", *at))
        text_printf(&made, "%c", *at == ' ' ? '-' : tolower((unsigned char)*at));
    if (text_equal(text_string(&made), anchor)) return true;
  }
  return false;
}

static void expect_target(const char *page, const char *target) {
  Arena *arena = test_arena();
  char *anchor = arena_strdup(arena, target);
  const char *name = strsep(&anchor, "#");
  const char *path = *name ? arena_printf(arena, "%s%s", file_folder(arena, page), name) : page;
  Error error;
  if (!file_require_plain(path, &error) || (anchor && !has_anchor(path, anchor)))
    fail_msg("%s links to %s, which is not there", page, target);
}

static void every_link_leads_somewhere(void **state) {
  (void)state;
  for (size_t i = 0; i < pages.gl_pathc; i++) {
    bool in_code = false;
    for (const char *at = read_prose(pages.gl_pathv[i]); *at; at++) {
      in_code ^= *at == '`';
      if (in_code || !text_starts_with(at, "](") || text_starts_with(at, "](http")) continue;
      at += strlen("](");
      expect_target(pages.gl_pathv[i], arena_strndup(test_arena(), at, strcspn(at, ")")));
    }
  }
}

static void the_readme_lists_every_page(void **state) {
  (void)state;
  const char *readme = read_page(README);
  for (size_t i = 0; i < pages.gl_pathc; i++)
    if (text_starts_with(pages.gl_pathv[i], DOCS))
      assert_contains(readme,
                      arena_printf(test_arena(), "(docs/%s)", file_base_name(pages.gl_pathv[i])));
}

static void the_table_of_layers_is_the_builds(void **state) {
  (void)state;
  Text layers = {.arena = test_arena()};
  const char *row = strstr(read_page(DOCS "architecture.md"), "| layer |");
  assert_non_null(row);
  for (; *row == '|'; row = strchr(row, '\n') + 1)
    if (text_starts_with(row, "| `")) {
      const char *folder = row + strlen("| `");
      text_printf(&layers, "%s%.*s", layers.length ? " " : "", (int)(strstr(folder, "/`") - folder),
                  folder);
    }
  assert_string_equal(text_string(&layers), UPSWEEP_LAYERS);
}

int main(void) {
  glob(DOCS "*.md", 0, NULL, &pages);
  glob(README, GLOB_APPEND, NULL, &pages);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_table_of_commands_is_the_programs),
      cmocka_unit_test(the_tables_of_options_are_the_programs),
      cmocka_unit_test(every_option_that_is_named_exists),
      cmocka_unit_test(every_link_leads_somewhere),
      cmocka_unit_test(the_readme_lists_every_page),
      cmocka_unit_test(the_table_of_layers_is_the_builds),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  globfree(&pages);
  return failures;
}
