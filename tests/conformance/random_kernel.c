// One instruction's result becomes another's operand, while lanes part and meet again. Every value
// that is made goes into one hash, which is the kernel's result.
#include <string.h>

#include "base/text.h"
#include "forms.h"

enum { POOL = 4, STATEMENTS = 48, MOST_DEPTH = 3 };

const Pattern RANDOM_KERNEL = {.text = ">b64 <b64 <f64 <b32 <f32 <f32 <count"};

typedef struct {
  Arena *arena;
  Random random;
  const Form *forms;
  int count, statements, labels;
  Text body;
  const char *result;  // The register that the last instruction wrote.
} Writer;

// Its result must be defined for any operands, whatever the GPU's assembler joins it with.
static bool can_chain(const Form *form) {
  if (form_is_approximate(form) || form->result_count != 1 || strpbrk(form->name, ";@%") ||
      strstr(form->name, "sync") || strstr(form->name, "bar."))
    return false;
  bool may_be_fused = text_starts_with(form->name, "mul") && form->results[0]->fraction_bits &&
                      !strstr(form->name, ".r");
  // NVIDIA's assembler lets -(-32768) stay 32768, and drops a float's .sat after an integer's.
  if (strstr(form->name, "neg.s16") || strstr(form->name, "abs.s16") ||
      strstr(form->name, "cvt.sat.f"))
    return false;
  for (int i = 0; i < form->operand_count; i++)
    if (form->operands[i]->spread != SPREAD_ALL && form->operands[i]->spread != SPREAD_COUNT)
      return false;
  return !may_be_fused &&
         (!form->results[0]->fraction_bits || form->results[0]->fraction_bits >= 23);
}

// Each pattern is as likely as another, however many forms it has.
static const Form *pick_form(Writer *writer) {
  int patterns = (int)(writer->forms[writer->count - 1].pattern - INSTRUCTION_PATTERNS) + 1;
  for (;;) {
    const Pattern *pattern = &INSTRUCTION_PATTERNS[random_below(&writer->random, patterns)];
    const Form *first = writer->forms, *end = first + writer->count, *last;
    while (first->pattern != pattern) first++;
    for (last = first; last < end && last->pattern == pattern;) last++;
    const Form *form = first + random_below(&writer->random, (int)(last - first));
    if (can_chain(form)) return form;
  }
}

static const char *pick_register(void *context, const Kind *kind, bool is_result) {
  Writer *writer = context;
  if (kind->spread == SPREAD_COUNT) return "%a5";
  const char *name = arena_printf(writer->arena, "%%v%d_%d", kind->bits == 8 ? 16 : kind->bits,
                                  random_below(&writer->random, POOL));
  if (is_result) writer->result = name;
  return name;
}

static void write_instruction(Writer *writer) {
  const Form *form = pick_form(writer);
  const Kind *kind = form->results[0];
  Text *body = &writer->body;
  // NVIDIA's assembler makes several instructions of these, and does not guard them all.
  bool can_guard = !text_starts_with(form->name, "set.") &&
                   !text_starts_with(form->name, "testp") && !text_starts_with(form->name, "cvt");
  if (!random_below(&writer->random, 4) && can_guard)
    text_printf(body, "@%%v1_%d ", random_below(&writer->random, POOL));
  text_printf(body, "%s;\n", form_filled(writer->arena, form->name, pick_register, writer));
  const char *result = writer->result;
  if (kind->fraction_bits)  // A NaN's bits are not defined.
    text_printf(body, "testp.number.f%d %%q, %s; @!%%q mov.b%d %s, -1;\n", kind->bits, result,
                kind->bits, result);
  if (kind->bits == 1)
    text_printf(body, "selp.u64 %%far, 5, 3, %s;\n", result);
  else
    text_printf(body, "cvt.u64.u%d %%far, %s;\n", kind->bits == 8 ? 16 : kind->bits, result);
  text_append(body, "mad.lo.u64 %d0, %d0, 0x9E3779B97F4A7C15, %far;\n");
}

static void write_statements(Writer *writer, int depth, int count) {
  Text *body = &writer->body;
  for (; count > 0 && writer->statements++ < STATEMENTS; count--) {
    int choice = depth < MOST_DEPTH ? random_below(&writer->random, 12) : 2,
        label = writer->labels++;
    int lane_bit = 1 << random_below(&writer->random, 6);
    if (choice == 0) {
      text_printf(body, "and.b32 %%block, %%t, %d; setp.eq.u32 %%q, %%block, 0; @%%q bra else%d;\n",
                  lane_bit, label);
      write_statements(writer, depth + 1, 3);
      text_printf(body, "bra end%d;\nelse%d:\n", label, label);
      write_statements(writer, depth + 1, 2);
      text_printf(body, "end%d:\n", label);
    } else if (choice == 1) {
      text_printf(body, "rem.u32 %%laps%d, %%t, 3;\nagain%d:\n", depth, label);
      write_statements(writer, depth + 1, 2);
      text_printf(body, "@%%v1_%d bra out%d;\n", random_below(&writer->random, POOL), label);
      write_statements(writer, depth + 1, 2);
      text_printf(body, "sub.s32 %%laps%d, %%laps%d, 1; setp.ge.s32 %%q, %%laps%d, 0;\n", depth,
                  depth, depth);
      text_printf(body, "@%%q bra again%d;\nout%d:\n", label, label);
    } else {
      write_instruction(writer);
    }
  }
}

const char *random_kernel_body(Arena *arena, const Form *forms, int count, uint64_t seed) {
  Writer writer = {
      .arena = arena, .random = {seed}, .forms = forms, .count = count, .body = {.arena = arena}};
  text_printf(&writer.body, ".reg .b32 %%laps<%d>;\n.reg .pred %%v1_<%d>;\n", MOST_DEPTH, POOL);
  for (int bits = 16; bits <= 64; bits *= 2)
    text_printf(&writer.body, ".reg .b%d %%v%d_<%d>;\n", bits, bits, POOL);
  text_append(
      &writer.body,
      "mov.b64 %v64_0, %a0; mov.b64 %v64_1, %a1; not.b64 %v64_2, %a0; cvt.s64.s32 %v64_3, %a2;\n"
      "mov.b32 %v32_0, %a2; mov.b32 %v32_1, %a3; mov.b32 %v32_2, %a4; cvt.u32.u64 %v32_3, %a0;\n"
      "mov.b64 (%v16_0, %v16_1, %v16_2, %v16_3), %a0;\n");
  for (int i = 0; i < POOL; i++)
    text_printf(&writer.body, "setp.lt.s32 %%v1_%d, %%v32_%d, 0;\n", i, i);
  write_statements(&writer, 0, STATEMENTS);
  text_append(&writer.body, "mov.b64 %d0, %d0");
  return writer.body.bytes;
}
