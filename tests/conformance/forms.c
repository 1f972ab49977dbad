#include "forms.h"

#include <string.h>

#include "base/text.h"

enum { MOST_CHOICES = 9, RANDOM_KERNELS = 100 };

typedef struct {
  Arena *arena;
  Suite suite;
  Text code;
  void (*write_kernel)(Text *code, int number, const Form *form, const char *body);
  const char *(*name_register)(Arena *arena, const Kind *kind, bool is_result, int number);
  const Pattern *pattern;
  const char *chosen[MOST_CHOICES];
} Unfolding;

const char *form_filled(Arena *arena, const char *text,
                        const char *(*name)(void *context, const Kind *kind, bool is_result),
                        void *context) {
  Text filled = {.arena = arena};
  while (*text) {
    if (*text != '<' && *text != '>') {
      text_append_bytes(&filled, text++, 1);
      continue;
    }
    bool is_result = *text++ == '>';
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789");
    text_append(&filled, name(context, kind_named(arena_strndup(arena, text, length)), is_result));
    text += length;
  }
  return text_string(&filled);
}

static const char *add_to_form(void *context, const Kind *kind, bool is_result) {
  Unfolding *unfolding = context;
  Form *form = &ARRAY_LAST(unfolding->suite.forms);
  int number = is_result ? form->result_count++ : form->operand_count++;
  (is_result ? form->results : form->operands)[number] = kind;
  return unfolding->name_register(unfolding->arena, kind, is_result, number);
}

// Returns the text with its registers.
static const char *add_form(Unfolding *unfolding, const char *name, const char *text) {
  ARRAY_PUSH(unfolding->arena, unfolding->suite.forms,
             (Form){.name = name, .pattern = unfolding->pattern});
  return form_filled(unfolding->arena, text, add_to_form, unfolding);
}

static void add_kernel(Unfolding *unfolding, const char *body) {
  unfolding->write_kernel(&unfolding->code, unfolding->suite.forms.count - 1,
                          &ARRAY_LAST(unfolding->suite.forms), body);
  unfolding->suite.code = unfolding->code.bytes;
}

static void expand(Unfolding *unfolding, const char *done, const char *rest, int choices) {
  Arena *arena = unfolding->arena;
  int plain = (int)strcspn(rest, "{$");
  done = arena_printf(arena, "%s%.*s", done, plain, rest);
  rest += plain;
  if (!*rest) {
    add_kernel(unfolding, add_form(unfolding, done, done));
  } else if (*rest == '$') {
    expand(unfolding, arena_printf(arena, "%s%s", done, unfolding->chosen[rest[1] - '1']), rest + 2,
           choices);
  } else {
    for (const char *at = rest, *end = strchr(rest, '}'); at < end;) {
      const char *choice = arena_strndup(arena, at + 1, strcspn(at + 1, "|}"));
      unfolding->chosen[choices] = choice;
      expand(unfolding, arena_printf(arena, "%s%s", done, choice), end + 1, choices + 1);
      at += 1 + strlen(choice);
    }
  }
}

static void expand_all(Unfolding *unfolding, const char *start, const Pattern *patterns) {
  unfolding->code = (Text){.arena = unfolding->arena};
  text_append(&unfolding->code, start);
  for (unfolding->pattern = patterns; unfolding->pattern->text; unfolding->pattern++)
    expand(unfolding, "", unfolding->pattern->text, 0);
}

static const char *ptx_register(Arena *arena, const Kind *kind, bool is_result, int number) {
  (void)kind;
  return arena_printf(arena, "%%%s%d", is_result ? "d" : "a", number);
}

static int register_bits(const Kind *kind) {
  return kind->bits < 16 ? 16 : kind->bits;
}

static void write_ptx_kernel(Text *code, int number, const Form *form, const char *body) {
  text_printf(code,
              ".visible .entry form_%d(.param .u64 operands, .param .u64 results)\n{\n"
              ".reg .pred %%q;\n.reg .b16 %%flag;\n.reg .b32 %%t, %%block;\n"
              ".reg .b64 %%in, %%out, %%far, %%near;\n"
              "ld.param.u64 %%in, [operands];\nld.param.u64 %%out, [results];\n"
              "mov.u32 %%t, %%tid.x;\nmov.u32 %%block, %%ctaid.x;\n",
              number);
  if (strstr(body, "%near"))
    text_printf(code,
                ".shared .align 32 .b8 cells[%d];\nmov.u64 %%near, cells;\n"
                "mad.wide.u32 %%near, %%t, 16, %%near;\n",
                16 * FORM_BLOCK);
  text_printf(code,
              "mad.lo.u32 %%t, %%block, %d, %%t;\nmad.wide.u32 %%in, %%t, %d, %%in;\n"
              "mad.wide.u32 %%out, %%t, %d, %%out;\nadd.u64 %%far, %%out, %d;\n",
              FORM_BLOCK, 8 * MOST_FORM_OPERANDS, 8 * RESULT_WORDS, 8 * MOST_FORM_RESULTS);
  for (int i = 0; i < form->operand_count; i++) {
    int bits = register_bits(form->operands[i]);
    if (form->operands[i]->bits == 1)
      text_printf(code,
                  ".reg .pred %%a%d;\nld.b16 %%flag, [%%in+%d];\nsetp.ne.b16 %%a%d, %%flag, 0;\n",
                  i, 8 * i, i);
    else
      text_printf(code, ".reg .b%d %%a%d;\nld.b%d %%a%d, [%%in+%d];\n", bits, i, bits, i, 8 * i);
  }
  for (int i = 0; i < form->result_count; i++) {
    int bits = register_bits(form->results[i]);
    const char *type =
        form->results[i]->bits == 1 ? "pred" : arena_printf(code->arena, "b%d", bits);
    text_printf(code, ".reg .%s %%d%d;\nmov.%s %%d%d, 0;\n", type, i, type, i);
  }
  // Braces and bars are taken by the choices, so patterns write them as ( ) and ^.
  for (; *body; body++)
    text_append_bytes(code, *body == '(' ? "{" : *body == ')' ? "}" : *body == '^' ? "|" : body, 1);
  text_append(code, ";\n");
  for (int i = 0; i < form->result_count; i++) {
    if (form->results[i]->bits == 1)
      text_printf(code, "selp.b16 %%flag, 1, 0, %%d%d;\nst.b16 [%%out+%d], %%flag;\n", i, 8 * i);
    else
      text_printf(code, "st.b%d [%%out+%d], %%d%d;\n", form->results[i]->bits, 8 * i, i);
  }
  text_append(code, "ret;\n}\n");
}

Suite suite_of_instructions(Arena *arena) {
  Unfolding unfolding = {
      .arena = arena, .write_kernel = write_ptx_kernel, .name_register = ptx_register};
  expand_all(&unfolding, ".version 8.1\n.target sm_80\n.address_size 64\n", INSTRUCTION_PATTERNS);
  unfolding.pattern = &RANDOM_KERNEL;
  for (int seed = 0, count = unfolding.suite.forms.count; seed < RANDOM_KERNELS; seed++) {
    add_form(&unfolding, arena_printf(arena, "random kernel %d", seed), RANDOM_KERNEL.text);
    add_kernel(&unfolding,
               random_kernel_body(arena, unfolding.suite.forms.items, count, (uint64_t)seed));
  }
  return unfolding.suite;
}

static const char *cuda_variable(Arena *arena, const Kind *kind, bool is_result, int number) {
  const char *type = kind->fraction_bits ? (kind->bits == 32 ? "float" : "double")
                                         : (kind->bits == 32 ? "int" : "long long");
  return arena_printf(arena, "*(%s *)&%s[%d]", type, is_result ? "out" : "in", number);
}

static void write_cuda_kernel(Text *code, int number, const Form *form, const char *body) {
  (void)form;
  text_printf(code,
              "extern \"C\" __global__ void form_%d(long long *in, long long *out) {\n"
              "  int thread = blockIdx.x * blockDim.x + threadIdx.x;\n"
              "  in += thread * %d, out += thread * %d;\n  %s;\n}\n",
              number, MOST_FORM_OPERANDS, RESULT_WORDS, body);
}

Suite suite_of_maths(Arena *arena) {
  Unfolding unfolding = {
      .arena = arena, .write_kernel = write_cuda_kernel, .name_register = cuda_variable};
  expand_all(&unfolding, "", MATHS_PATTERNS);
  return unfolding.suite;
}

void form_make_operands(const Form *form, uint64_t seed, uint64_t *operands) {
  Random random = {seed};
  for (const char *at = form->name; *at; at++) random.state = random_next(&random) + (uint8_t)*at;
  memset(operands, 0, sizeof *operands * MOST_FORM_OPERANDS * FORM_THREADS);
  for (int thread = 0; thread < FORM_THREADS; thread++, operands += MOST_FORM_OPERANDS)
    for (int i = 0; i < form->operand_count; i++) {
      const Kind *kind = form->operands[i];
      bool is_related = i && kind == form->operands[i - 1] && !random_below(&random, 6);
      operands[i] =
          is_related ? kind_pick_near(kind, operands[i - 1], &random) : kind_pick(kind, &random);
    }
}
