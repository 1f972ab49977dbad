// Each test that needs a compiler runs once for each one that is installed.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/platform/library.h"
#include "base/text.h"
#include "compile/compiler.h"
#include "compile/encoding.h"
#include "compile/sources.h"
#include "support/testing.h"

static CompilerKind compiler;

// A stand-in for the runtime, which notes what it is asked.
static Text calls;

static int do_nothing(void) {
  return 0;
}

static void *register_module(intptr_t module) {
  return (void *)(module + 1);  // NOLINT(performance-no-int-to-ptr)
}

static void register_function(intptr_t handle, const char *stub, const char *address,
                              const char *name) {
  (void)stub, (void)address;
  text_printf(&calls, "%s in %d; ", name, (int)handle - 1);
}

static int note_free(void *memory) {
  text_printf(&calls, "free %s; ", (const char *)memory);
  return 0;
}

static const struct {
  const char *name;
  LibraryFunction function;
} RUNTIME[] = {
    {"__cudaRegisterFatBinary", (LibraryFunction)register_module},
    {"__cudaRegisterFunction", (LibraryFunction)register_function},
    {"cudaFree", (LibraryFunction)note_free},
};

static const char *const IGNORED_CALLS[] = {"__cudaRegisterFatBinaryEnd",
                                            "__cudaUnregisterFatBinary",
                                            "__cudaRegisterVar",
                                            "__cudaPushCallConfiguration",
                                            "__cudaPopCallConfiguration",
                                            "__cudaGetKernel",
                                            "__cudaLaunchKernel",
                                            "__cudaInitModule",
                                            "__cudaRegisterManagedVar",
                                            "cudaLaunchKernel",
                                            "random"};

LibraryFunction upsweep_runtime_entry(int call);
LibraryFunction upsweep_runtime_entry(int call) {
  return call < COUNT_OF(RUNTIME) ? RUNTIME[call].function : (LibraryFunction)do_nothing;
}

static const char *put(const char *folder, const char *name, const char *text) {
  const char *path = arena_printf(test_arena(), "%s/%s", folder, name);
  assert_true(file_write(path, text, strlen(text), &(Error){0}));
  return path;
}

static CompileOptions options_for(const char *path) {
  Arena *arena = test_arena();
  CompileOptions options = {.compiler = compiler};
  ARRAY_PUSH(arena, options.paths, path);
  for (int i = 0; i < COUNT_OF(RUNTIME); i++)
    ARRAY_PUSH(arena, options.runtime_calls, RUNTIME[i].name);
  for (int i = 0; i < COUNT_OF(IGNORED_CALLS); i++)
    ARRAY_PUSH(arena, options.runtime_calls, IGNORED_CALLS[i]);
  return options;
}

static Compiled accepted(CompileOptions options) {
  Compiled compiled;
  Error error;
  if (!compile_files(test_arena(), &options, NULL, &compiled, &error))
    fail_msg("%s", error.message);
  return compiled;
}

static void assert_refused(CompileOptions options, DiagnosticKind kind, SourceLine line,
                           const char *words) {
  Compiled compiled;
  Error error;
  assert_false(compile_files(test_arena(), &options, NULL, &compiled, &error));
  assert_contains(error.message, words);
  assert_int_equal(error.kind, ERROR_INPUT);
  assert_int_equal(error.line, line.line);
  assert_int_equal(compiled.diagnostics.items[0].kind, kind);
  assert_int_equal(compiled.diagnostics.items[0].line.source, line.source);
  assert_contains(error.message, compiled.sources.items[line.source].file.path);
}

static CompileOptions text_options(const char *text, bool device_only) {
  CompileOptions options = options_for("unsaved.cu");
  options.text = text;
  options.device_only = device_only;
  return options;
}

static bool has_host_line(const Compiled *compiled, int source, int line) {
  for (int i = 0; i < compiled->host_lines.count; i++) {
    const HostLine *entry = &compiled->host_lines.items[i];
    if (i) assert_true(entry[-1].offset < entry->offset);
    if (entry->line.source == source && entry->line.line == line) return true;
  }
  return false;
}

static void several_files_with_awkward_names_make_one_program(void **state) {
  (void)state;
  Arena *arena = test_arena();
  const char *folder = arena_printf(arena, "%s/caf\xC3\xA9, \"$HOME\" `x`", test_folder());
  CompileOptions options =
      options_for(put(folder, "-main file.cu",
                      "\xEF\xBB\xBF#include <shared.h>\r\n"
                      "__global__ void first(int *a) { *a = twice(*a); }\r\n"
                      "extern \"C\" long random() noexcept { return 30; }\r\n"
                      "int main() {  // caf\xE9\r\n"
                      "  first << <1, 1 >> > (0);\r\n"
                      "  cudaFree((void *)__FILE__), cudaFree((void *)WORDS);\r\n"
                      "  return from_c() + from_cpp() + random();\r\n"
                      "}\r\n"));
  put(folder, "include/shared.h",
      "#pragma once\n#include <cuda_runtime.h>\n"
      "__device__ int twice(int);\nextern \"C\" int from_c();\nint from_cpp();\n");
  const char *others[][2] = {
      {"device.cu",
       "#include \"include/shared.h\"\n__device__ int twice(int x) { return 2 * x; }\n"
       "__global__ void second() {}\n"},
      {"plain.c",
       "#include <cuda_runtime.h>\nint from_c(void) {\n  int new = 2;\n  return new;\n}\n"},
      {"more.cpp", "#include \"shared.h\"\nint from_cpp() { return 10; }\n"}};
  for (int i = 0; i < COUNT_OF(others); i++)
    ARRAY_PUSH(arena, options.paths, put(folder, others[i][0], others[i][1]));
  ARRAY_PUSH(arena, options.include_folders, arena_printf(arena, "%s/include", folder));
  ARRAY_PUSH(arena, options.definitions, "WORDS=\"a, $b 'c'\"");

  Compiled compiled = accepted(options);
  assert_int_equal(compiled.sources.count, 5);
  assert_contains(compiled.sources.items[0].file.text, "// caf\xC3\xA9\n");
  assert_int_equal(compiled.ptx.count, 2);
  assert_contains(compiled.ptx.items[1], "_Z5twicei(");
  assert_contains(compiled.ptx.items[1],
                  arena_printf(arena, " \"%s\"\n", compiled.sources.items[1].compiled_path));
  assert_true(has_host_line(&compiled, 0, 6) && has_host_line(&compiled, 2, 3));

  calls = (Text){.arena = arena};
  Error error;
  LibraryFunction entry = library_function(compiled.library, "main", &error);
  if (!entry) fail_msg("%s", error.message);
  assert_int_equal(entry ? ((int (*)(void))entry)() : 0, 42);
  assert_string_equal(
      text_string(&calls),
      arena_printf(arena, "_Z5firstPi in 0; _Z6secondv in 1; free %s; free a, $b 'c'; ",
                   options.paths.items[0]));
}

static void only_a_change_compiles_again(void **state) {
  (void)state;
  const char *folder = test_folder();
  put(folder, "size.h", "#define SIZE 1234\n");
  CompileOptions options = options_for(put(folder, "a.cu",
                                           "#include \"size.h\"\n"
                                           "__global__ void k(int *a) {\n"
                                           "  int sum;\n"
                                           "  a[1] = SIZE, *a = sum;\n"
                                           "}\n"));
  options.device_only = true;
  Compiled first = accepted(options);
  assert_null(first.library);
  const char *record = arena_printf(test_arena(), "%s/record", first.folder);
  PathStamp stamp = path_stamp(record);
  Compiled again = accepted(options);
  assert_string_equal(again.folder, first.folder);
  PathStamp later = path_stamp(record);
  assert_memory_equal(&stamp, &later, sizeof stamp);
  assert_int_equal(again.diagnostics.count, 1);
  assert_int_equal(again.diagnostics.items[0].kind, DIAGNOSTIC_UNSET);
  assert_int_equal(again.diagnostics.items[0].line.line, 4);

  put(first.folder, "record", "cut short");
  assert_false(compiled_open(test_arena(), first.folder, &again, &(Error){0}));
  assert_contains(accepted(options).ptx.items[0], "1234");

  put(folder, "size.h", "#define SIZE 4321\n");
  options.for_gpu = true;
  again = accepted(options);
  assert_contains(again.ptx.items[0], "4321");
  assert_int_equal(again.optimized_ptx.count, 1);
}

static void errors_are_at_the_users_line(void **state) {
  (void)state;
  const char *folder = test_folder();
  put(folder, "own.h", "\n\nint broken = ;\n");
  CompileOptions options = options_for(put(folder, "a.cu", "#include \"own.h\"\n"));
  assert_refused(options, DIAGNOSTIC_ERROR, (SourceLine){1, 3}, "expression");

  options = text_options("#include <given.h>\n__global__ void k(int *a) {\n  use(a);\n}\n", true);
  options.prelude = "\n\n\n";
  options.epilogue = "void later();";
  ARRAY_PUSH(test_arena(), options.headers,
             (SourceFile){"given.h", "template <class T> __device__ void use(T a) { a.x++; }\n"});
  assert_refused(options, DIAGNOSTIC_ERROR, (SourceLine){0, 3}, "int *");

  options = text_options(
      "#include <algorithm>\n__global__ void k(int *a) {\n"
      "  *a = std::max(*a, 1);\n}\n",
      true);
  assert_refused(options, DIAGNOSTIC_ERROR, (SourceLine){0, 3}, "max");

  options = text_options("__global__ void k(int *a) {\n\u00A0 *a = 1;\n}\n", true);
  assert_refused(options, DIAGNOSTIC_ERROR, (SourceLine){0, 2}, "a no-break space");
  options = text_options("__global__ void k(int *a) {\n  *a = *a – 1;\n}\n", true);
  assert_refused(options, DIAGNOSTIC_ERROR, (SourceLine){0, 2}, "a dash");
  options = text_options("__global__ void k(int *a) {\n  *a = ;  // 1 – 2\n}\n", true);
  assert_refused(options, DIAGNOSTIC_ERROR, (SourceLine){0, 2}, "expression");
}

static void what_is_lacking_is_named(void **state) {
  (void)state;
  assert_refused(text_options("\n#include <windows.h>\n", true), DIAGNOSTIC_UNSUPPORTED,
                 (SourceLine){0, 2}, "windows.h");
  assert_refused(text_options("#include \"book.h\"\n", true), DIAGNOSTIC_ERROR, (SourceLine){0, 1},
                 "book.h was not found");
  assert_refused(
      text_options("// cudaMalloc\nint main() {\n  int *a;\n  cudaMalloc(&a, 4);\n}\n", false),
      DIAGNOSTIC_UNSUPPORTED, (SourceLine){0, 4}, "cudaMalloc is not supported");
  if (compiler != COMPILER_CLANG) return;
  assert_refused(text_options("#include <thrust/sort.h>\n", true), DIAGNOSTIC_UNSUPPORTED,
                 (SourceLine){0, 1}, "thrust/sort.h needs nvcc");
  assert_refused(text_options("#include <cuComplex.h>\n", true), DIAGNOSTIC_UNSUPPORTED,
                 (SourceLine){0, 1}, "cuComplex.h needs nvcc");
  assert_refused(text_options("\ncudaGraph_t graph;\n", true), DIAGNOSTIC_UNSUPPORTED,
                 (SourceLine){0, 2}, "cudaGraph_t");
  assert_refused(text_options("void solve(int);\nint main() {\n  solve(1);\n}\n", false),
                 DIAGNOSTIC_ERROR, (SourceLine){0, 3}, "nothing defines solve(int)");
}

static void a_cancelled_compiler_stops(void **state) {
  (void)state;
  Progress progress = {0};
  progress_cancel(&progress);
  CompileOptions options = text_options("int main() {}\n", false);
  Error error;
  assert_false(compile_files(test_arena(), &options, &progress, &(Compiled){0}, &error));
  assert_int_equal(error.kind, ERROR_CANCELLED);
}

static void every_encoding_gives_the_same_text(void **state) {
  (void)state;
#define SAVED(bytes) \
  { bytes, sizeof(bytes) - 1 }
  static const FileContents files[] = {SAVED("a\xC3\xA9\nb"),
                                       SAVED("\xEF\xBB\xBF"
                                             "a\xC3\xA9\r\nb"),
                                       SAVED("a\xE9\rb"),
                                       SAVED("\xFF\xFE"
                                             "a\0\xE9\0\r\0\n\0b\0"),
                                       SAVED("\xFE\xFF\0a\0\xE9\0\n\0b"),
                                       SAVED("a\0\xE9\0\n\0b\0")};
  for (int i = 0; i < COUNT_OF(files); i++)
    assert_string_equal(source_decode(test_arena(), files[i]), "a\xC3\xA9\nb");
  assert_null(source_decode(test_arena(), (FileContents)SAVED("\177ELF\2\1\0\0")));
}

static void a_copy_changes_only_what_it_must(void **state) {
  (void)state;
  const char *folder = test_folder();
  put(folder, "own.h", "#include \"own.h\"\n");
  CompileOptions options = options_for(put(folder, "a.cu",
                                           "/*\n#include \"own.h\"\n*/\n"
                                           " # include \"own.h\"  // It's ours.\n"
                                           "#line 90\n"
                                           "operator<< <T>(a<b<c<d>> >(\"<< <\")) << \" \" << 1;\n"
                                           "k<< <1'0, 2>> >();\n"));
  Sources sources;
  assert_true(sources_gather(test_arena(), &options, &sources, &(Error){0}));
  assert_int_equal(sources.files.count, 2);
  assert_string_equal(sources.files.items[0].copy_text,
                      "/*\n#include \"own.h\"\n*/\n"
                      " # include \"upsweep-source-1.h\"  // It's ours.\n"
                      "#\n"
                      "operator<< <T>(a<b<c<d>> >(\"<< <\")) << \" \" << 1;\n"
                      "k <<<1'0, 2 >>>();\n");
}

static void bad_options_are_refused_before_compiling(void **state) {
  (void)state;
  Arena *arena = test_arena();
  CompileOptions cases[] = {text_options("", true), text_options("", true),
                            options_for("absent.cu")};
  ARRAY_PUSH(arena, cases[0].definitions, "1=2");
  ARRAY_PUSH(arena, cases[1].include_folders, "nowhere");
  const char *causes[] = {"1=2", "nowhere", "absent.cu"};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    Error error;
    assert_false(compile_files(arena, &cases[i], NULL, &(Compiled){0}, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, causes[i]);
  }
}

static bool seems_to_mark_lambda(const char *text) {
  CompileOptions options = options_for(put(test_folder(), "marks.cu", text));
  Sources sources = {0};
  assert_true(sources_gather(test_arena(), &options, &sources, &(Error){0}));
  return sources.may_mark_lambda;
}

static void a_device_lambda_is_taken_where_there_is_one(void **state) {
  (void)state;
  const char *text =
      "#define BOTH __host__ __device__\n"
      "template <class F> __global__ void apply(F f) { f(); }\n"
      "void launch() { apply<<<1, 1>>>([=] BOTH () {}); }\n";
  CompileOptions options = options_for(put(test_folder(), "lambda.cu", text));
  options.device_only = true;
  assert_contains(accepted(options).ptx.items[0], ".entry _Z5apply");
  assert_false(seems_to_mark_lambda("void f(int *a) { a[0] = 1; delete [] a; }  // [x] y\n"));
}

int main(void) {
  const struct CMUnitTest without_compiler[] = {
      cmocka_unit_test(every_encoding_gives_the_same_text),
      cmocka_unit_test(a_copy_changes_only_what_it_must),
      cmocka_unit_test(bad_options_are_refused_before_compiling),
  };
  const struct CMUnitTest with_compiler[] = {
      cmocka_unit_test(several_files_with_awkward_names_make_one_program),
      cmocka_unit_test(only_a_change_compiles_again),
      cmocka_unit_test(errors_are_at_the_users_line),
      cmocka_unit_test(what_is_lacking_is_named),
      cmocka_unit_test(a_device_lambda_is_taken_where_there_is_one),
      cmocka_unit_test(a_cancelled_compiler_stops),
  };
  setenv("XDG_CACHE_HOME", test_folder(), 1);
  int failures = cmocka_run_group_tests(without_compiler, NULL, NULL), compilers = 0;
  for (compiler = COMPILER_NVCC; compiler < COMPILER_COUNT; compiler++) {
    if (!compiler_find(test_arena(), compiler, &(Compiler){0}, &(Error){0})) continue;
    compilers++;
    failures += cmocka_run_group_tests_name(COMPILER_NAMES[compiler], with_compiler, NULL, NULL);
  }
  return failures ? EXIT_FAILURE : compilers ? EXIT_SUCCESS : EXIT_SKIPPED;
}
