// PTX that is written by hand, for what compilers seldom make.
#include <string.h>

#include "ptx/module.h"
#include "support/testing.h"

static PtxModule *module_of(const char *text) {
  Error error;
  PtxModule *module = ptx_read_module(test_arena(), text, &error);
  if (!module) fail_msg("%s", error.message);
  return module;
}

static Code *try_body(const char *body, Error *error) {
  PtxModule *module = module_of(arena_printf(
      test_arena(), ".entry k(.param .u64 p) { .reg .b32 %%r<9>; .reg .pred %%p<2>; %s }", body));
  return code_decode(test_arena(), module->functions.items[0], error);
}

static const Instruction *first_of(const char *body) {
  Error error;
  const Code *code = try_body(body, &error);
  if (!code) fail_msg("%s", error.message);
  return code ? code->instructions.items : NULL;
}

static void variables_have_their_first_contents(void **state) {
  (void)state;
  const PtxModule *module = module_of(
      ".global .align 4 .f32 f[2][2] = {{0f3F800000, -2.0}}; // {\n"
      ".global .attribute(.managed) .s16 m = -2; /* ; */\n"
      ".const .u64 at = generic(f)+8;\n"
      ".global .u8 packed[9] = {7, 0xFF(generic(f)+4), 0xFF00(generic(f)+4)};\n"
      ".extern .shared .align 16 .b8 dynamic[];");
  PtxVariable *const *all = module->variables.items;
  assert_int_equal(module->variables.count, 5);
  assert_int_equal(all[0]->size, 16);
  assert_memory_equal(all[0]->initial.items, ((float[]){1, -2}), 8);
  assert_true(all[1]->is_managed);
  assert_memory_equal(all[1]->initial.items, "\xFE\xFF", 2);
  assert_int_equal(all[2]->space, IN_CONST);
  assert_int_equal(all[2]->relocations.items[0].addend, 8);
  assert_int_equal(all[3]->relocations.count, 1);
  assert_int_equal(all[3]->relocations.items[0].offset, 1);
  assert_string_equal(all[3]->relocations.items[0].symbol, "f");
  assert_true(all[4]->is_extern && all[4]->size == 0);
}

static void a_definition_completes_its_declaration(void **state) {
  (void)state;
  const PtxModule *module = module_of(
      ".func (.param .b32 r) f(.param .b32 a);\n"
      ".visible .entry k() .maxntid 16, 8, 1 { .loc 2 7 1\n ret; }\n"
      ".func (.param .b32 r) f(.param .b32 a) { ret; }\n"
      ".file 2 \"caf\\303\\251.cu\"");
  assert_int_equal(module->functions.count, 2);
  assert_non_null(module->functions.items[0]->body);
  assert_int_equal(module->functions.items[1]->most_threads, 128);
  assert_int_equal(module->functions.items[1]->line, 7);
  assert_string_equal(module->files.items[0].path, "café.cu");
}

static void what_we_lack_is_refused_by_name(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"cp.async.commit_group;", "the instruction cp.async.commit_group"},
      {"add.sideways.s32 %r1, %r2, 1;", "the instruction add.sideways.s32"},
      {"add.s32 %r1, %r2;", "the instruction add.s32"},
      {"bar.sync 1, 64;", "the instruction bar.sync"},
      {"bar.arrive 1, 64;", "the instruction bar.arrive"},
      {"mov.u32 %r1, %clusterid.x;", "the register %clusterid.x"},
  };
  for (int i = 0; i < COUNT_OF(cases); i++) {
    const Instruction *refused = first_of(cases[i][0]);
    assert_int_equal(refused->opcode, DO_REFUSE);
    assert_string_equal(refused->name, cases[i][1]);
    assert_int_equal(refused[1].opcode, DO_RET);
  }
}

static void reserved_shared_memory_is_a_variable(void **state) {
  (void)state;
  const Code *code = try_body("mov.u32 %r1, %reserved_smem_offset_1;", &(Error){0});
  const PtxVariable *variable =
      code->constants.items[~code->instructions.items[0].operands[0]].variable;
  assert_true(variable->is_reserved && variable->space == IN_SHARED);
}

static void an_inner_scope_has_its_own_names(void **state) {
  (void)state;
  const Instruction *code = first_of(
      "{ .reg .b32 t; again: add.s32 t, t, 1; bra again; }"
      "{ .reg .b32 t; again: add.s32 t, t, 1; bra again; }");
  assert_int_not_equal(code[0].results[0], code[2].results[0]);
  assert_int_equal(code[1].target, 0);
  assert_int_equal(code[3].target, 2);
}

static void a_copy_stays_if_its_source_changes(void **state) {
  (void)state;
  assert_int_equal(first_of("mov.b32 %r1, %r2; add.s32 %r3, %r1, 1;")->opcode, DO_ADD);
  assert_int_equal(first_of("mov.b32 %r1, %r2; neg.s32 %r2, %r4; add.s32 %r3, %r1, 1;")->opcode,
                   DO_MOV);
}

static void broken_text_is_an_error(void **state) {
  (void)state;
  static const char *const broken[] = {".entry k() { ret;", ".global .b8 x[-1];",
                                       ".global .b64 x[99999999999][99999999999];",
                                       ".global .b8 x = y;", ".func (.param .b32"};
  Error error;
  for (int i = 0; i < COUNT_OF(broken); i++) {
    assert_null(ptx_read_module(test_arena(), broken[i], &error));
    assert_contains(error.message, "the compiler's PTX");
  }
  assert_null(try_body("bra nowhere;", &error));
  assert_contains(error.message, "lacks the label nowhere");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(variables_have_their_first_contents),
      cmocka_unit_test(a_definition_completes_its_declaration),
      cmocka_unit_test(what_we_lack_is_refused_by_name),
      cmocka_unit_test(reserved_shared_memory_is_a_variable),
      cmocka_unit_test(an_inner_scope_has_its_own_names),
      cmocka_unit_test(a_copy_stays_if_its_source_changes),
      cmocka_unit_test(broken_text_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
