#include <string.h>

#include "export/exporting.h"

// Presses keys and buttons, and writes the step in sight after each.
static const char DRIVER[] =
    "<script>\n"
    "const seen = [];\n"
    "const look = () => seen.push(sections.filter(s => s.offsetHeight).map(s => s.dataset.step));\n"
    "look();\n"
    "for (const key of ['ArrowRight', ' ', 'ArrowRight', 'ArrowLeft', 'Home', 'PageUp', 'End']) {\n"
    "  document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));\n"
    "  look();\n"
    "}\n"
    "for (const id of ['back', 'back', 'next']) { part(id).click(); look(); }\n"
    "document.body.append(`seen ${seen.join(' ')} at ${location.hash}, ${document.scripts.length} "
    "scripts`);\n"
    "</script>\n";

static void a_browser_steps_by_keys_and_buttons(void **state) {
  (void)state;
  const char *folder = test_folder();
  const char *page = contents_of(export_sample(folder, "scan.html", NULL).files.items[0]).bytes;
  assert_null(strstr(page, "src="));
  assert_null(strstr(page, "href=\"http"));
  const char *driven = arena_printf(test_arena(), "%s%s", page, DRIVER);
  Error error;
  assert_true(file_write(path_in(folder, "driven.html"), driven, strlen(driven), &error));
  // Chromium's sandbox does not start in a container.
  const char *document =
      output_of(folder, WORDS("chromium", "--headless", "--no-sandbox", "--disable-gpu",
                              "--user-data-dir=profile", "--disable-background-networking",
                              "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
                              "--dump-dom", "driven.html"));
  assert_contains(document, "seen 0 1 2 2 1 0 0 2 1 0 1 at #1, 3 scripts");
  assert_contains(document, ">Caption 1: &lt;b&gt;R&amp;D \"100%\"");
}

int main(void) {
  require_programs(WORDS("chromium"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_browser_steps_by_keys_and_buttons),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
