// Nothing that is typed is lost.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "editor/document.h"
#include "editor/work_folder.h"
#include "support/testing.h"

static const char *home, *path;
static Document one, two;

static const char *in_home(const char *name) {
  return arena_printf(test_arena(), "%s/%s", home, name);
}

static void put(const char *text) {
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
}

static const char *contents(const char *file) {
  FileContents read;
  Error error;
  if (!file_read(test_arena(), file, 1 << 20, &read, &error)) fail_msg("%s", error.message);
  return read.bytes;
}

static Document *opened(Document *document) {
  Error error;
  if (!document_open(document, path, &error)) fail_msg("%s", error.message);
  return document;
}

static void type(Document *document, const char *text) {
  text_edit_move(&document->edit, TEXT_EDIT_MAX_BYTES, false);
  text_edit_insert(&document->edit, text);
  document_note_edits(document);
}

static int count_in(const char *folder) {
  return folder_list(test_arena(), in_home(folder)).count;
}

static int prepare(void **state) {
  (void)state;
  home = test_folder();
  setenv("XDG_STATE_HOME", home, 1);
  setenv("UPSWEEP_WORK", in_home("work"), 1);
  path = in_home("mön scan.cu");
  put("old\n");
  return 0;
}

static int finish(void **state) {
  (void)state;
  document_close(&one);
  document_close(&two);
  return 0;
}

static void type_and_crash(const char *text) {
  pid_t child = fork();
  if (child == 0) {
    type(opened(&one), "a longer draft that is taken back");
    text_edit_travel(&one.edit, -1);
    type(&one, text);
    raise(SIGKILL);
  }
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFSIGNALED(status));
}

static void a_crash_loses_no_key(void **state) {
  (void)state;
  type_and_crash("typed");
  assert_string_equal(contents(path), "old\n");
  assert_string_equal(text_edit_text(&opened(&one)->edit), "old\ntyped");
  assert_int_equal(one.news, NEWS_RECOVERED);
  assert_string_equal(contents(path), "old\ntyped");
  assert_int_equal(count_in("upsweep/drafts-1"), 0);
}

static void a_crash_and_then_an_outside_edit_leave_both(void **state) {
  (void)state;
  type_and_crash("typed");
  put("outside");
  assert_string_equal(text_edit_text(&opened(&one)->edit), "outside");
  assert_int_equal(one.news, NEWS_RECOVERED_COPY);
  assert_string_equal(contents(one.kept), "old\ntyped");
}

static void a_reset_keeps_each_version_once(void **state) {
  (void)state;
  opened(&one);
  for (int i = 0; i < 4; i++) {
    type(&one, i % 2 ? "second" : "first");
    assert_true(document_reset(&one, "old\n", &(Error){0}));
    assert_string_equal(contents(one.kept), i % 2 ? "old\nsecond" : "old\nfirst");
    assert_string_equal(contents(path), "old\n");
  }
  assert_int_equal(count_in("work/earlier"), 2);
  assert_true(text_edit_travel(&one.edit, -1));
  assert_string_equal(text_edit_text(&one.edit), "old\nsecond");

  setenv("UPSWEEP_WORK", path, 1);
  assert_false(document_reset(&one, "", &(Error){0}));
  assert_string_equal(text_edit_text(&one.edit), "old\nsecond");
}

static void two_windows_that_type_at_once_lose_nothing(void **state) {
  (void)state;
  type(opened(&one), "one");
  assert_string_equal(text_edit_text(&opened(&two)->edit), "old\n");
  type(&two, "two");
  assert_true(document_save(&one));
  assert_false(document_look(&two));
  assert_true(document_save(&two));
  assert_int_equal(two.news, NEWS_OVERWROTE);
  assert_string_equal(contents(two.kept), "old\none");
  assert_true(document_look(&one));
  assert_string_equal(text_edit_text(&one.edit), "old\ntwo");
  assert_string_equal(contents(path), "old\ntwo");
  assert_int_equal(count_in("work/earlier"), 1);
}

static void an_outside_edit_is_taken_up_and_typing_under_it_kept(void **state) {
  (void)state;
  opened(&one);
  put("outside\n");
  assert_true(document_look(&one));
  assert_int_equal(one.news, NEWS_NONE);
  type(&one, "typed");
  assert_true(document_save(&one));
  assert_false(document_look(&one));
  put("a stale buffer");
  assert_true(document_look(&one));
  assert_int_equal(one.news, NEWS_RELOADED);
  assert_string_equal(contents(one.kept), "outside\ntyped");
  assert_true(text_edit_travel(&one.edit, -1));
  assert_string_equal(text_edit_text(&one.edit), "outside\ntyped");
}

static void work_from_an_earlier_day_is_kept_too(void **state) {
  (void)state;
  path = work_provide(test_arena(), "exercises/scan.cu", "yesterday", &(Error){0});
  opened(&one);
  for (int i = 0; i < 3; i++) {
    put(arena_printf(test_arena(), "save %d", i));
    assert_true(document_look(&one));
  }
  assert_string_equal(contents(in_home("work/earlier/scan.cu")), "yesterday");
  assert_int_equal(count_in("work/earlier"), 1);
}

static void a_file_that_goes_is_kept_and_written_again(void **state) {
  (void)state;
  type(opened(&one), "typed");
  assert_true(document_save(&one));
  assert_int_equal(unlink(path), 0);
  assert_false(document_look(&one));
  assert_contains(one.trouble.message, "there is no file");
  assert_string_equal(contents(one.kept), "old\ntyped");
  assert_true(document_save(&one));
  assert_int_equal(one.trouble.kind, ERROR_NONE);
  assert_string_equal(contents(path), "old\ntyped");
}

static void typing_that_cannot_be_saved_waits_for_the_next_time(void **state) {
  (void)state;
  type(opened(&one), "typed");
  assert_int_equal(unlink(path), 0);
  assert_int_equal(mkdir(path, 0777), 0);
  assert_false(document_save(&one));
  document_close(&one);
  assert_int_equal(rmdir(path), 0);
  put("old\n");
  assert_string_equal(text_edit_text(&opened(&one)->edit), "old\ntyped");
}

static void a_file_keeps_its_form_and_its_link(void **state) {
  (void)state;
  put("\xEF\xBB\xBF"
      "a\r\nb");
  assert_int_equal(symlink(path, in_home("link.cu")), 0);
  assert_true(document_open(&one, in_home("link.cu"), &(Error){0}));
  assert_string_equal(text_edit_text(&one.edit), "a\nb");
  type(&one, "\nc");
  document_close(&one);
  assert_string_equal(contents(path),
                      "\xEF\xBB\xBF"
                      "a\r\nb\r\nc");
  assert_int_equal(count_in("work/earlier"), 0);

  put("// caf\xE9\n");
  document_close(opened(&one));
  assert_string_equal(contents(path), "// caf\xE9\n");
  type(opened(&one), "x");
  assert_true(document_save(&one));
  assert_string_equal(contents(path), "// café\nx");
  assert_string_equal(contents(one.kept), "// caf\xE9\n");
}

static void what_is_not_a_source_file_is_refused(void **state) {
  (void)state;
  Error error;
  assert_true(file_write(path, "ELF\0\0\0", 6, &error));
  assert_false(document_open(&one, path, &error));
  assert_contains(error.message, "is not a text file");
  put(memset(arena_alloc(test_arena(), TEXT_EDIT_MAX_BYTES + 2), 'a', TEXT_EDIT_MAX_BYTES + 1));
  assert_false(document_open(&one, path, &error));
  assert_contains(error.message, "1 MiB");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, prepare, finish)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_crash_loses_no_key),
      TEST(a_crash_and_then_an_outside_edit_leave_both),
      TEST(a_reset_keeps_each_version_once),
      TEST(two_windows_that_type_at_once_lose_nothing),
      TEST(an_outside_edit_is_taken_up_and_typing_under_it_kept),
      TEST(work_from_an_earlier_day_is_kept_too),
      TEST(a_file_that_goes_is_kept_and_written_again),
      TEST(typing_that_cannot_be_saved_waits_for_the_next_time),
      TEST(a_file_keeps_its_form_and_its_link),
      TEST(what_is_not_a_source_file_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
