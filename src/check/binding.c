// Parameters are bound by their types, by whether they are written, and by their names.
#include "check/binding.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/random.h"
#include "base/text.h"
#include "options/values.h"

enum { MOST_CELLS = 1 << 20 };

static const char *const ROLE_NAMES[ARGUMENT_NUMBER] = {
    "in", "out", "inout", "with", "scratch", "n", "rows", "cols", "inner", "block", "grid"};

typedef struct {
  const CheckTarget *target;
  uint32_t written;
  Binding *binding;
  Error *error;
} Binder;

static const Type *type_at(const Binder *binder, int position) {
  return binder->target->kernel->parameters[position].type;
}

static bool is_pointer(const Binder *binder, int position) {
  return type_at(binder, position)->kind == TYPE_POINTER;
}

static const char *name_at(const Binder *binder, int position) {
  return name_plain(binder->target->arena, binder->binding->arguments[position].name);
}

static bool sounds_like_output(const char *name) {
  return name_contains(name, "out odata dst dest res") || text_is_among(name, "y c sum total");
}

static bool sounds_like_side_result(const char *name) {
  return name_contains(name, "sum aux partial total block temp tmp scratch") ||
         text_equal(name, "s");
}

// One run may not reach a write, so a name counts too.
static bool is_written(const Binder *binder, int position) {
  const char *name = name_at(binder, position);
  return !type_at(binder, position)->points_to_const &&
         (binder->written >> position & 1 || sounds_like_output(name) ||
          sounds_like_side_result(name));
}

// Higher for a likelier input, and lower for a likelier output.
static int input_score(const Binder *binder, int position) {
  const char *name = name_at(binder, position);
  int score = type_at(binder, position)->points_to_const ? 40
              : binder->written >> position & 1          ? 0
                                                         : 30;
  if (name_contains(name, "input idata src source val") ||
      text_is_among(name, "in din x a data arr array"))
    score += 10;
  if (sounds_like_output(name)) score -= is_written(binder, position) && score >= 30 ? 25 : 10;
  if (name_contains(name, "idx index indices key bin flag") && score >= 30) score -= 5;
  return score;
}

static void bind_pointers(Binder *binder, CheckKind kind) {
  Binding *binding = binder->binding;
  int input = -1, output = -1;
  for (int i = 0; i < binding->argument_count; i++) {
    if (!is_pointer(binder, i)) continue;
    binding->arguments[i].role = is_written(binder, i) ? ARGUMENT_SCRATCH : ARGUMENT_WITH;
    if (input < 0 || input_score(binder, i) > input_score(binder, input)) input = i;
  }
  if (input < 0) return;
  bool may_be_in_place = binder->written >> input & 1 && kind != CHECK_REDUCE;
  for (int i = 0; i < binding->argument_count; i++) {
    if (i == input || !is_pointer(binder, i) || type_at(binder, i)->points_to_const) continue;
    if (may_be_in_place && sounds_like_side_result(name_at(binder, i))) continue;
    if (output < 0 || input_score(binder, i) < input_score(binder, output)) output = i;
  }
  binding->arguments[input].role = ARGUMENT_IN;
  if (output >= 0) binding->arguments[output].role = ARGUMENT_OUT;
}

static ArgumentRole role_of_name(const char *name, bool is_kernel) {
  if (is_kernel && text_is_among(name, "blocksize threads numthreads nthreads threadsperblock"))
    return ARGUMENT_BLOCK;
  if (is_kernel && text_is_among(name, "gridsize blocks numblocks nblocks")) return ARGUMENT_GRID;
  if (text_is_among(name, "rows nrows numrows height h ny")) return ARGUMENT_ROWS;
  if (text_is_among(name, "cols ncols numcols columns numcolumns width w nx")) return ARGUMENT_COLS;
  return text_is_among(name, "n num count size total") ||
                 name_contains(name, "len elem items inputsize arraysize datasize")
             ? ARGUMENT_N
             : ARGUMENT_NUMBER;
}

static bool bind_numbers(Binder *binder) {
  Binding *binding = binder->binding;
  Argument *unknown = NULL, *side = NULL;
  int unknown_count = 0;
  for (int i = 0; i < binding->argument_count; i++) {
    Argument *argument = &binding->arguments[i];
    if (argument->role != ARGUMENT_NUMBER) continue;
    ArgumentRole role = role_of_name(name_at(binder, i), binder->target->is_kernel);
    if (!value_type_is_float(argument->type) && !binding_has(binding, role)) argument->role = role;
    if (argument->role == ARGUMENT_ROWS || argument->role == ARGUMENT_COLS) side = argument;
    if (argument->role == ARGUMENT_NUMBER && unknown_count++ == 0) unknown = argument;
  }
  // A width alone is a length, or the side of a square.
  if (side && binding_has(binding, ARGUMENT_ROWS) != binding_has(binding, ARGUMENT_COLS)) {
    side->role = binding_has(binding, ARGUMENT_N) ? ARGUMENT_NUMBER : ARGUMENT_N;
    if (side->role == ARGUMENT_NUMBER && unknown_count++ == 0) unknown = side;
  }
  if (unknown_count == 1 && !side && !binding_has(binding, ARGUMENT_N) &&
      !value_type_is_float(unknown->type)) {
    unknown->role = ARGUMENT_N;
    return true;
  }
  return !unknown ||
         target_refuse(binder->target, binder->error,
                       "what should %s get for %s? Put a number%s in place of each ? in --args %s",
                       binder->target->name, unknown->name,
                       binder->target->uses_y ? ", rows, cols or inner" : "",
                       binding_spelling(binder->target->arena, binding, ","));
}

static bool is_number(const char *text) {
  char *end;
  strtod(text, &end);
  return !*end && isdigit((unsigned char)text[*text == '-']);
}

static int role_of_word(const char *word) {
  return text_equal(word, "height")  ? ARGUMENT_ROWS
         : text_equal(word, "width") ? ARGUMENT_COLS
         : is_number(word)           ? ARGUMENT_NUMBER
                                     : text_find_name(word, ROLE_NAMES, COUNT_OF(ROLE_NAMES));
}

// "rowsxcols", "2*n" or "16x16".
static bool read_size(Arena *arena, const char *text, BufferSize *size) {
  *size = (BufferSize){.factor = 1};
  for (size_t length;; text += length + 1) {
    length = strcspn(text, "x*");
    const char *word = arena_strndup(arena, text, length);
    int role = role_of_word(word);
    int64_t factor, most = MOST_CELLS / size->factor;
    if (role >= ARGUMENT_N && role < ARGUMENT_BLOCK)
      size->powers[role - ARGUMENT_N]++;
    else if (option_parse_integer(word, 1, (double)most, &factor))
      size->factor *= (int)factor;
    else
      return false;
    if (!text[length]) return true;
  }
}

static bool bind_word(Binder *binder, int position, const char *word) {
  Binding *binding = binder->binding;
  Arena *arena = binder->target->arena;
  Argument *argument = &binding->arguments[position];
  const char *colon = strchr(word, ':');
  int role = role_of_word(arena_strndup(arena, word, strcspn(word, ":")));
  if (role < 0)
    return error_set(binder->error, ERROR_INPUT, "--args takes numbers and %s, not \"%s\"",
                     text_alternatives(arena, ROLE_NAMES, COUNT_OF(ROLE_NAMES)), word);
  if (colon && (role >= ARGUMENT_N || !read_size(arena, colon + 1, &argument->size)))
    return error_set(
        binder->error, ERROR_INPUT,
        "--args takes a size after an array, as in in:rowsxcols or out:2xn, not \"%s\"", word);
  if (is_pointer(binder, position) != (role < ARGUMENT_N))
    return target_refuse(binder->target, binder->error,
                         "%s is %s pointer, so --args cannot give it %s", argument->name,
                         is_pointer(binder, position) ? "a" : "no", word);
  if (role <= ARGUMENT_INOUT &&
      (binding_has(binding, (ArgumentRole)role) || binding_has(binding, ARGUMENT_INOUT) ||
       (role == ARGUMENT_INOUT &&
        (binding_has(binding, ARGUMENT_IN) || binding_has(binding, ARGUMENT_OUT)))))
    return error_set(binder->error, ERROR_INPUT, "--args needs one in and one out, or one inout");
  if (role == ARGUMENT_NUMBER && !value_type_is_float(argument->type) &&
      value_number(value_of_number(argument->type, strtod(word, NULL))) != strtod(word, NULL))
    return target_refuse(binder->target, binder->error, "%s is of type %s, which cannot hold %s",
                         argument->name, type_at(binder, position)->name, word);
  argument->role = (ArgumentRole)role;
  argument->spelling = colon || role == ARGUMENT_NUMBER ? word : NULL;
  return true;
}

static bool bind_as_told(Binder *binder, const char *list) {
  Binding *binding = binder->binding;
  Arena *arena = binder->target->arena;
  NameArray words = {0};
  for (size_t length; *(list += strspn(list, ", ")); list += length) {
    length = strcspn(list, ", ");
    ARRAY_PUSH(arena, words, arena_strndup(arena, list, length));
  }
  int used = 0;
  for (int i = 0; i < binding->argument_count; i++) {
    if (binding->arguments[i].role == ARGUMENT_NOTHING) continue;
    if (used < words.count && !bind_word(binder, i, words.items[used])) return false;
    used++;
  }
  return used == words.count ||
         target_refuse(binder->target, binder->error, "%s has %d parameter%s, but --args names %d",
                       binder->target->name, used, text_plural(used), words.count);
}

static bool find_parameters(Binder *binder) {
  const CheckTarget *target = binder->target;
  Binding *binding = binder->binding;
  *binding = (Binding){.argument_count = target->kernel->parameter_count - !target->is_kernel,
                       .input = -1,
                       .result = -1};
  if (binding->argument_count >= WORKER_MOST_ARGUMENTS)
    return target_refuse(target, binder->error, "more than %d parameters are not supported",
                         WORKER_MOST_ARGUMENTS - 1);
  for (int i = 0; i < binding->argument_count; i++) {
    const KernelParameter *parameter = &target->kernel->parameters[i];
    const char *name =
        target->is_kernel ? parameter->name : target->function->parameters.items[i].name;
    const Type *type = is_pointer(binder, i) ? parameter->type->element : parameter->type;
    bool is_empty =
        parameter->type->kind == TYPE_STRUCT && !type->fields.count && parameter->size == 1;
    if (type->kind != TYPE_NUMBER && !is_empty)
      return target_refuse(target, binder->error,
                           "parameter %d of %s is neither a number nor a pointer to numbers, so "
                           "only a main() can call it",
                           i + 1, target->name);
    binding->arguments[i] = (Argument){.role = is_empty ? ARGUMENT_NOTHING : ARGUMENT_NUMBER,
                                       .name = *name ? name : "unnamed",
                                       .type = is_empty ? VALUE_U8 : type->number};
  }
  return true;
}

static void bind_result(Binder *binder, CheckKind kind) {
  Binding *binding = binder->binding;
  const Type *returned =
      binder->target->is_kernel ? NULL : type_at(binder, binding->argument_count)->element;
  binding->returns_result = returned && returned->kind == TYPE_NUMBER && kind == CHECK_REDUCE &&
                            !binding_has(binding, ARGUMENT_OUT);
  if (binding->returns_result)
    binding->arguments[binding->argument_count++] =
        (Argument){.role = ARGUMENT_OUT, .name = "result", .type = returned->number};
  for (int i = 0; i < binding->argument_count; i++) {
    ArgumentRole *role = &binding->arguments[i].role;
    if (*role == ARGUMENT_IN || *role == ARGUMENT_INOUT) {
      *role = binding_has(binding, ARGUMENT_OUT) ? ARGUMENT_IN : ARGUMENT_INOUT;
      binding->input = i;
    }
    if (*role == ARGUMENT_OUT || *role == ARGUMENT_INOUT) binding->result = i;
  }
}

bool binding_make(const CheckTarget *target, const CheckOptions *options, uint32_t written,
                  Binding *binding, Error *error) {
  Binder binder = {target, written, binding, error};
  if (!find_parameters(&binder)) return false;
  if (!options->args) bind_pointers(&binder, options->kind);
  if (!(options->args ? bind_as_told(&binder, options->args) : bind_numbers(&binder))) return false;
  bind_result(&binder, options->kind);
  binding->is_table = options->block_y || options->grid_y || target->uses_y;
  for (int i = 0; i < binding->argument_count; i++) {
    const Argument *argument = &binding->arguments[i];
    bool is_size = argument->role >= ARGUMENT_N && argument->role <= ARGUMENT_INNER;
    binding->is_told_size |= is_size;
    binding->is_table |= (is_size && argument->role != ARGUMENT_N) || argument->size.powers[0] > 1;
    for (int k = 1; k < COUNT_OF(argument->size.powers); k++)
      binding->is_table |= argument->size.powers[k] > 0;
  }
  return binding->input >= 0 || options->kind == CHECK_NONE ||
         target_refuse(target, error,
                       "%s is given no input, so it can be checked only with --as none",
                       target->name);
}

bool binding_find_written(const CheckTarget *target, const CheckOptions *options, uint32_t *written,
                          Error *error) {
  enum { SIZE = 32, CELLS = 8192, SHARED_BYTES = 16 << 10, LAPS = 2000, EXTRA_DIGITS = 7 };
  Binding binding;
  Binder binder = {target, 0, &binding, error};
  *written = 0;
  if (!find_parameters(&binder)) return false;
  uint32_t threads = (uint32_t)(options->run.block ? options->run.block : SIZE);
  WorkerJob *job = ARENA_NEW(target->arena, WorkerJob);
  job->call = (WorkerCall){.grid = {1, 1, 1},
                           .block = {threads, (uint32_t)int_max(options->block_y, 1), 1},
                           .shared_bytes = target->kernel->uses_dynamic_shared ? SHARED_BYTES : 0,
                           .most_laps = LAPS,
                           .most_events = -1,
                           .host_arrays = options->host_arrays,
                           .argument_count = binding.argument_count};
  Random random = {1};
  int unknown = 0, count = 1;
  for (int i = 0; i < binding.argument_count; i++) {
    ValueType type = binding.arguments[i].type;
    job->call.arguments[i] = (WorkerArgument){.is_buffer = is_pointer(&binder, i),
                                              .number = value_of_number(type, SIZE),
                                              .length = CELLS};
    if (!is_pointer(&binder, i)) continue;
    unknown += !type_at(&binder, i)->points_to_const;
    // The first cell is neither the largest nor the smallest, so that any result changes it.
    job->before[i] = ARENA_ARRAY(target->arena, Value, CELLS);
    for (int k = 0; k < CELLS; k++)
      job->before[i][k] = value_of_number(type, k ? 1 + random_below(&random, EXTRA_DIGITS) : 4);
  }
  if (options->args || unknown < 2) return true;
  if (!worker_run(target, options->program, false, &job, &count, false, error)) return false;
  for (int i = 0; i < binding.argument_count; i++)
    for (int k = 0; job->before[i] && k < CELLS; k++)
      *written |= (uint32_t)(job->after[i][k].bits != job->before[i][k].bits) << i;
  return true;
}

bool binding_has(const Binding *binding, ArgumentRole role) {
  for (int i = 0; i < binding->argument_count; i++)
    if (binding->arguments[i].role == role) return true;
  return false;
}

const char *binding_spelling(Arena *arena, const Binding *binding, const char *separator) {
  Text text = {.arena = arena};
  for (int i = 0; i < binding->argument_count - binding->returns_result; i++) {
    const Argument *argument = &binding->arguments[i];
    if (argument->role == ARGUMENT_NOTHING) continue;
    text_printf(&text, "%s%s", text.length ? separator : "",
                argument->spelling                  ? argument->spelling
                : argument->role == ARGUMENT_NUMBER ? "?"
                                                    : ROLE_NAMES[argument->role]);
  }
  return text_string(&text);
}

int extent_size(Extent extent, ArgumentRole role) {
  return (const int[]){extent.n, extent.rows, extent.cols, extent.inner}[role - ARGUMENT_N];
}

int binding_length(const Binding *binding, int position, Extent extent) {
  const Argument *argument = position < 0 ? &(Argument){0} : &binding->arguments[position];
  double length = argument->size.factor;
  for (ArgumentRole role = ARGUMENT_N; role <= ARGUMENT_INNER; role++)
    length *= pow(extent_size(extent, role), argument->size.powers[role - ARGUMENT_N]);
  if (argument->size.factor) return (int)fmin(length, MOST_CELLS);
  // A product's first operand is rows × inner, and its second inner × cols.
  bool is_product = binding_has(binding, ARGUMENT_INNER);
  return (is_product && argument->role == ARGUMENT_WITH ? extent.inner : extent.rows) *
         (is_product && argument->role == ARGUMENT_IN ? extent.inner : extent.cols);
}
