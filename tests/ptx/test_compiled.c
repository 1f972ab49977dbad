// What is read from each compiler's PTX for fixtures/kinds.cu must be the same.
#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "compile/compiler.h"
#include "interpreter/link.h"
#include "support/testing.h"

static CompilerKind compiler;
static Compiled compiled;
static Linker linker;

static int compile_kinds(void **state) {
  (void)state;
  CompileOptions options = {.compiler = compiler, .device_only = true};
  ARRAY_PUSH(test_arena(), options.paths, UPSWEEP_SOURCE_DIR "/tests/ptx/fixtures/kinds.cu");
  Error error;
  if (compile_files(test_arena(), &options, NULL, &compiled, &error) &&
      linker_open(&linker, &compiled, &error))
    return 0;
  print_error("%s\n", error.message);
  return 1;
}

static int close_linker(void **state) {
  (void)state;
  linker_close(&linker);
  return 0;
}

static const LinkedKernel *kernel_named(const char *name) {
  int index = 0;
  while (index < linker.kernels.count && !text_equal(linker.kernels.items[index].kernel.name, name))
    index++;
  assert_true(index < linker.kernels.count);
  const LinkedKernel *linked = linker_kernel(&linker, index);
  assert_string_equal(linked->error.message, "");
  return linked;
}

// Such as "div.s 2; add.s": the instructions of a line that have the trait, with any last constant.
static const char *marked(const char *kernel, int line, int trait) {
  const Code *code = kernel_named(kernel)->function->code;
  Text text = {.arena = test_arena()};
  for (int i = 0; i < code->instructions.count; i++) {
    const Instruction *each = &code->instructions.items[i];
    if (each->line.line != line || !(each->traits & trait)) continue;
    text_printf(&text, "%s%s", text.length ? "; " : "",
                each->opcode == DO_MATHS ? each->name : ptx_mnemonic(each->opcode));
    uint64_t bits;
    if (each->operand_count == 2 && !ptx_is_float(each->type) &&
        code_number(code, each->operands[1], &bits))
      text_printf(&text, ".%c %" PRId64, ptx_is_signed(each->type) ? 's' : 'u', (int64_t)bits);
  }
  return text_string(&text);
}

static void parameters_have_their_names_and_types(void **state) {
  (void)state;
  const Kernel *kernel = &kernel_named("boxes<float>")->kernel;
  assert_int_equal(kernel->line.line, 33);
  assert_int_equal(kernel->parameter_count, 3);
  assert_string_equal(kernel->parameters[1].name, "origin");
  assert_int_equal(kernel->parameters[1].size, 12);
  assert_int_equal(kernel->parameters[2].type->number, VALUE_F32);
  const Type *box = kernel->parameters[0].type->element;
  assert_int_equal(box->size, 40);
  assert_string_equal(type_leaf_at(test_arena(), box, 20).path, ".high.id");
  TypeLeaf weight = type_leaf_at(test_arena(), box, 35);
  assert_string_equal(weight.path, ".weights[1]");
  assert_int_equal(weight.offset, 32);
  assert_int_equal(weight.number, VALUE_F64);
  const KernelParameter *parameters = kernel_named("histogram")->kernel.parameters;
  assert_true(parameters[0].type->points_to_const && !parameters[2].type->points_to_const);
  assert_int_equal(parameters[0].type->element->number, VALUE_U8);
}

static void arrays_have_their_names_and_shapes(void **state) {
  (void)state;
  const LinkedKernel *boxes = kernel_named("boxes<float>");
  assert_int_equal(boxes->shared.count, 1);
  SharedVariable tile = boxes->shared.items[0];
  assert_string_equal(tile.name, "tile");
  assert_int_equal(tile.line.line, 34);
  assert_int_equal(tile.type->count, 16);
  assert_int_equal(tile.type->element->count, 17);
  assert_int_equal(boxes->kernel.shared_bytes, 16 * 17 * 4);
  const DebugVariable *filter =
      linker_describe(names_find(&linker.modules.items[0]->variable_names, name_of("filter")));
  assert_string_equal(type_leaf_at(test_arena(), filter->type, 28).path, "[1][2]");
}

static void only_locals_with_an_address_stay_in_memory(void **state) {
  (void)state;
  const Code *scan = kernel_named("scan")->function->code;
  Text names = {.arena = test_arena()};
  for (int i = 0; i < scan->instructions.count; i++)
    assert_int_not_equal(scan->instructions.items[i].space, IN_FRAME);
  for (int i = 0; i < scan->registers.count; i++)
    if (scan->registers.items[i].name) text_printf(&names, "<%s>", scan->registers.items[i].name);
  const char *const expected[] = {"<data>", "<n>", "<t>", "<d>", "<left>"};
  for (int i = 0; i < COUNT_OF(expected); i++) assert_contains(text_string(&names), expected[i]);

  const Code *boxes = kernel_named("boxes<float>")->function->code;
  int own_size = 0;
  for (int i = 0; i < boxes->instructions.count; i++) {
    if (boxes->instructions.items[i].opcode != DO_LOCAL_ADDRESS) continue;
    const Local *local = &boxes->locals.items[boxes->instructions.items[i].target];
    if (local->name && text_equal(local->name, "own")) own_size = local->size;
  }
  assert_int_equal(own_size, 16);
}

static void a_variable_that_may_be_unset_is_found(void **state) {
  (void)state;
  const Code *boxes = kernel_named("boxes<float>")->function->code;
  assert_int_equal(boxes->unset_registers.count, 1);
  assert_string_equal(boxes->registers.items[boxes->unset_registers.items[0]].name, "maybe");
  assert_int_equal(kernel_named("scan")->function->code->unset_registers.count, 0);
}

static void addresses_and_truth_are_not_work(void **state) {
  (void)state;
  assert_string_equal(marked("scan", 9, IS_WORK), "");
  assert_string_equal(marked("scan", 14, IS_WORK), "add");
  assert_string_equal(marked("histogram", 20, IS_WORK), "");
  assert_string_equal(marked("histogram", 21, IS_WORK), "");
  assert_string_equal(marked("boxes<float>", 40, IS_WORK), "sqrtf");
}

static void work_has_the_operator_of_the_source(void **state) {
  (void)state;
  const char *const expected[] = {"div.s 2", "div.s -7", "rem.s 9",  "mul.s 8",    "sub.s 1",
                                  "div.s 3", "div.u 7",  "rem.u 16", "rem.s 1001", "shr.s 1"};
  for (int i = 0; i < COUNT_OF(expected); i++)
    assert_string_equal(marked("operators", 45 + i, IS_WORK), expected[i]);
}

static void a_struct_is_copied_a_field_at_a_time(void **state) {
  (void)state;
  assert_string_equal(marked("copies", 59, IS_WORK | PACKS), "");
  assert_string_equal(marked("copies", 60, IS_WORK), "add");
  const Code *code = kernel_named("copies")->function->code;
  int floats = 0;
  for (int i = 0; i < code->instructions.count; i++) {
    const Instruction *load = &code->instructions.items[i];
    if (load->opcode == DO_LD && load->line.line == 61 && PTX_TYPE_BYTES[load->type] == 4)
      floats += load->result_count;
  }
  assert_int_equal(floats, 4);
}

static void waits_and_returns_are_told_from_the_rest(void **state) {
  (void)state;
  assert_contains(marked("lock", 25, POLLS), compiler == COMPILER_NVCC ? "call" : "atom");
  assert_contains(marked("lock", 28, POLLS), "ld");
  assert_string_equal(marked("lock", 26, POLLS | DECIDES), "");
  assert_true(kernel_named("lock")->runs_in_order);
  assert_false(kernel_named("histogram")->runs_in_order);
  assert_string_equal(marked("scan", 8, RETURNS), "bra");
  assert_string_equal(marked("scan", 10, RETURNS), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parameters_have_their_names_and_types),
      cmocka_unit_test(arrays_have_their_names_and_shapes),
      cmocka_unit_test(only_locals_with_an_address_stay_in_memory),
      cmocka_unit_test(a_variable_that_may_be_unset_is_found),
      cmocka_unit_test(addresses_and_truth_are_not_work),
      cmocka_unit_test(work_has_the_operator_of_the_source),
      cmocka_unit_test(a_struct_is_copied_a_field_at_a_time),
      cmocka_unit_test(waits_and_returns_are_told_from_the_rest),
  };
  setenv("XDG_CACHE_HOME", test_folder(), 1);
  int failed = 0, found = 0;
  for (compiler = COMPILER_NVCC; compiler < COMPILER_COUNT; compiler++) {
    if (!compiler_find(test_arena(), compiler, &(Compiler){0}, &(Error){0})) continue;
    found++;
    failed +=
        cmocka_run_group_tests_name(COMPILER_NAMES[compiler], tests, compile_kinds, close_linker);
  }
  return found ? failed : EXIT_SKIPPED;
}
