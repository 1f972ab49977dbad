// Finding functions and block sizes in a file's text.
#include "program/outline.h"
#include "support/testing.h"

static const char FILE_TEXT[] =
    "#include <wb.h>\n"
    "#define OPEN { /* } */\n"
    "struct __align__(8) Pair { int get() { return helper(); } };\n"
    "namespace a { namespace b {\n"
    "template <class T, unsigned B = (1 << 5)>\n"
    "__global__ void __launch_bounds__(B) sum(const T *in, T out[], Map<int, 2> m) { leaf('}'); }\n"
    "} }\n"
    "// void gone() {}\n"
    "extern \"C\" { void go(void) { a::b::sum<int> << <1, 2>> > (\"{\"); } }\n"
    "int helper() { return 1; }\n"
    "__device__ void leaf(char) {}\n";

static void functions_are_found_with_their_parameters(void **state) {
  (void)state;
  Outline outline = outline_read(test_arena(), FILE_TEXT);
  assert_int_equal(outline.functions.count, 4);
  const OutlineFunction *sum = outline_find(&outline, "sum<int>"),
                        *go = outline_find(&outline, "go");
  assert_string_equal(sum->qualified_name, "a::b::sum");
  assert_true(sum->is_kernel);
  assert_int_equal(sum->line, 6);
  assert_int_equal(sum->parameters.count, 3);
  assert_string_equal(sum->parameters.items[1].name, "out");
  assert_string_equal(sum->template_parameters.items[1].name, "B");
  assert_true(sum->template_parameters.items[1].has_default);
  assert_true(go->launches);
  assert_int_equal(go->parameters.count, 0);
}

static void only_what_is_not_needed_is_blanked(void **state) {
  (void)state;
  Outline outline = outline_read(test_arena(), FILE_TEXT);
  char *text = arena_strdup(test_arena(), FILE_TEXT);
  assert_null(outline_blank_include(&outline, text, 2));
  assert_string_equal(outline_blank_include(&outline, text, 1), "wb.h");
  assert_true(outline_blank_others(&outline, text, outline_find(&outline, "sum"), 9));
  Outline rest = outline_read(test_arena(), text);
  assert_null(outline_find(&rest, "go"));
  assert_non_null(outline_find(&rest, "helper"));
  assert_int_equal(outline_find(&rest, "leaf")->line, 11);
  assert_false(outline_mentions(&rest, NULL, "wb"));
}

static void a_block_size_is_read_only_if_it_is_constant(void **state) {
  (void)state;
  static const struct {
    const char *text;
    int threads;
    bool is_unclear;
  } CASES[] = {
      {"k<<<f(n, 2), 32>>>(a);", 32, false},
      {"#define B 64\nk<int><<<g, B, 8>>>(a);", 64, false},
      {"const int size = 32; dim3 block(size, 1, 1); k<<<n / block.x, block>>>(a);", 32, false},
      {"k<<<1, 32>>>(a);", 0, false},
      {"int size = 16; size *= 2; k<<<4, size>>>(a);", 0, true},
      {"#define B 16 * 2\nk<<<4, B>>>(a);", 0, true},
      {"dim3 block(16, 16); k<<<4, block>>>(a);", 0, true},
      {"k<<<4, 32>>>(a); k<<<2, 64>>>(a);", 0, true}};
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    Outline outline = outline_read(test_arena(), CASES[i].text);
    WrittenBlock block = outline_written_block(&outline, "k");
    if (block.threads != CASES[i].threads || block.is_unclear != CASES[i].is_unclear)
      fail_msg("%d for %s", block.threads, CASES[i].text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(functions_are_found_with_their_parameters),
      cmocka_unit_test(only_what_is_not_needed_is_blanked),
      cmocka_unit_test(a_block_size_is_read_only_if_it_is_constant),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
