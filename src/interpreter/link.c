#include "interpreter/link.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "interpreter/prepare.h"

// Every `extern __shared__` array is this one.
enum { DYNAMIC_NUMBER = 1 };

typedef struct {
  Linker *linker;
  LinkedKernel *linked;
  Arena *scratch;
  NameTable visited;
  bool polls, reads_flags, calls_pointers;
} Walk;

PtxVariable *linker_variable(const Linker *linker, PtxVariable *variable) {
  for (int i = 0; variable->is_extern && i < linker->modules.count; i++) {
    PtxVariable *other =
        names_find(&linker->modules.items[i]->variable_names, name_of(variable->symbol));
    if (other && !other->is_extern) return other;
  }
  return variable;
}

PtxFunction *linker_function(const Linker *linker, PtxFunction *function) {
  for (int i = 0; !function->body && i < linker->modules.count; i++) {
    PtxFunction *other =
        names_find(&linker->modules.items[i]->function_names, name_of(function->symbol));
    if (other && other->body) return other;
  }
  return function;
}

const DebugVariable *linker_describe(const PtxVariable *variable) {
  return names_find(&variable->module->debug.variables, name_of(variable->symbol));
}

static uint64_t function_address(Linker *linker, PtxFunction *function) {
  function = linker_function(linker, function);
  if (!function->number) {
    ARRAY_PUSH(linker->arena, linker->pointed_to, function);
    function->number = linker->pointed_to.count;
  }
  return address_make(TAG_FUNCTION, function->number - 1);
}

static uint64_t variable_address(const Linker *linker, const Areas *areas, PtxVariable *variable) {
  if (variable->space == IN_SHARED)
    return address_to_shared(address_make(TAG_SHARED, variable->number));
  int number = linker_variable(linker, variable)->number;
  return number ? areas->all.items[number - 1]->region.address : 0;
}

uint64_t linker_address(Linker *linker, const Areas *areas, const PtxModule *module,
                        const char *symbol) {
  PtxFunction *function = names_find(&module->function_names, name_of(symbol));
  PtxVariable *variable = names_find(&module->variable_names, name_of(symbol));
  if (function) return function_address(linker, function);
  return variable ? variable_address(linker, areas, variable) : 0;
}

void linker_fill_constants(Linker *linker, const LinkedKernel *kernel, const Areas *areas) {
  for (int f = 0; f < kernel->functions.count; f++) {
    Code *code = kernel->functions.items[f]->code;
    bool is_new = !code->constant_registers;
    if (is_new) {
      char *memory =
          arena_alloc(linker->arena, sizeof(Register) * (size_t)(code->constants.count + 1));
      code->constant_registers = memory + (-(uintptr_t)memory & (_Alignof(Register) - 1));
    }
    for (int i = 0; i < code->constants.count; i++) {
      Constant constant = code->constants.items[i];
      if (constant.variable) constant.bits += variable_address(linker, areas, constant.variable);
      if (constant.is_generic) constant.bits = address_from_shared(constant.bits);
      if (constant.function) constant.bits += function_address(linker, constant.function);
      for (int lane = 0; (is_new || constant.variable) && lane < WARP_LANES; lane++)
        ((Register *)code->constant_registers)[i].values[lane] = constant.bits;
    }
  }
}

static void add_shared(Walk *walk, PtxVariable *variable) {
  Linker *linker = walk->linker;
  LinkedKernel *linked = walk->linked;
  if (!variable->number)
    variable->number = variable->is_extern ? DYNAMIC_NUMBER : ++linker->shared_count;
  for (int i = 0; i < linked->shared.count; i++)
    if (linked->shared.items[i].number == variable->number) return;
  const DebugVariable *debug = linker_describe(variable);
  SharedVariable shared = {variable->symbol,    &UNKNOWN_TYPE,
                           variable->number,    variable->is_extern ? -1 : variable->size,
                           linked->kernel.line, variable->is_reserved};
  if (debug) {
    shared.name = debug->name;
    shared.type = debug->type;
    SourceLine line = ptx_source_line(variable->module, debug->file, debug->line);
    if (line.line) shared.line = line;
  }
  ARRAY_PUSH(linker->arena, linked->shared, shared);
  linked->kernel.uses_dynamic_shared |= variable->is_extern;
  linked->kernel.shared_bytes += variable->is_extern || variable->is_reserved ? 0 : variable->size;
}

static void note_special(Kernel *kernel, int special) {
  if (special < SPECIAL_LANEID) {
    kernel->uses_block_index |= special / 3 == SPECIAL_CTAID / 3;
    kernel->uses_grid_size |= special / 3 == SPECIAL_NCTAID / 3;
    kernel->uses_y |= special % 3 == 1;
    kernel->uses_z |= special % 3 == 2;
  }
  kernel->depends_on_machine |= special >= SPECIAL_SMID || special == SPECIAL_WARPID;
}

static void note_instruction(Walk *walk, const Instruction *instruction) {
  LinkedKernel *linked = walk->linked;
  Opcode opcode = instruction->opcode;
  bool reads_flag =
      opcode == DO_ATOM ||
      (opcode == DO_LD && instruction->with & (WITH_VOLATILE | WITH_RELAXED | WITH_ACQUIRE));
  if (opcode == DO_SPECIAL) note_special(&linked->kernel, instruction->target);
  walk->reads_flags |= reads_flag;
  walk->polls |= instruction->traits & POLLS && (reads_flag || opcode == DO_CALL);
  walk->calls_pointers |= opcode == DO_CALL && !instruction->call->callee;
  linked->kernel.uses_barriers |= opcode == DO_BAR || opcode == DO_GRID_SYNC;
  linked->kernel.uses_atomics |= opcode == DO_ATOM;
  linked->kernel.depends_on_machine |= opcode == DO_ACTIVEMASK || opcode == DO_MALLOC;
  linked->uses_fences |= opcode == DO_FENCE;
  linked->uses_heap |= opcode == DO_MALLOC || opcode == DO_FREE;
  linked->is_approximate |= (instruction->with & (WITH_APPROX | WITH_FULL)) != 0;
  linked->runs_in_order |=
      opcode == DO_PRINTF || opcode == DO_MALLOC || opcode == DO_FREE || opcode == DO_GRID_SYNC;
}

static bool visit(Walk *walk, PtxFunction *function) {
  Linker *linker = walk->linker;
  Name name = name_of(function->symbol);
  for (int i = 0; i < linker->modules.count; i++)
    if (linker->modules.items[i] == function->module) name.scope = i;
  if (names_find(&walk->visited, name)) return true;
  names_put(walk->scratch, &walk->visited, name, function);
  bool is_new = !function->code;
  if (is_new) function->code = code_decode(linker->arena, function, &walk->linked->error);
  Code *code = function->code;
  if (!code) return false;
  ARRAY_PUSH(linker->arena, walk->linked->functions, function);
  bool is_whole = true;
  for (int i = 0; i < code->instructions.count; i++) {
    Instruction *instruction = &code->instructions.items[i];
    if (instruction->opcode != DO_CALL || !instruction->call->callee) continue;
    PtxFunction *callee = linker_function(linker, instruction->call->callee);
    instruction->call->callee = callee;
    if (!prepare_builtin(linker->arena, instruction, callee)) is_whole &= visit(walk, callee);
  }
  if (is_new) prepare_code(linker->arena, function, linker->compiled);
  for (int i = 0; i < code->constants.count; i++) {
    const Constant *constant = &code->constants.items[i];
    if (constant->function) function_address(linker, constant->function);
    if (constant->variable && constant->variable->space == IN_SHARED)
      add_shared(walk, constant->variable);
  }
  for (int i = 0; i < code->instructions.count; i++)
    note_instruction(walk, &code->instructions.items[i]);
  return is_whole;
}

// One kernel may call through a pointer that another took.
static bool visit_pointed_to(Walk *walk) {
  Linker *linker = walk->linker;
  bool is_whole = true;
  for (int i = 0; i < linker->pointed_to.count; i++) {
    PtxFunction *function = linker->pointed_to.items[i];
    if (function->body && !function->is_kernel) is_whole &= visit(walk, function);
  }
  return is_whole;
}

LinkedKernel *linker_kernel(Linker *linker, int index) {
  LinkedKernel *linked = &linker->kernels.items[index];
  if (linked->is_linked &&
      (!linked->calls_pointers || linked->pointers_seen == linker->pointed_to.count))
    return linked;
  Walk walk = {.linker = linker, .linked = linked, .scratch = arena_new()};
  linked->functions.count = 0;
  if (visit(&walk, linked->function) && walk.calls_pointers) visit_pointed_to(&walk);
  if (linker->shared_count >= MOST_SHARED_VARIABLES)
    error_set(&linked->error, ERROR_INPUT, "upsweep takes at most %d __shared__ variables",
              MOST_SHARED_VARIABLES - 2);
  linked->is_linked = true;
  linked->calls_pointers = walk.calls_pointers;
  linked->pointers_seen = linker->pointed_to.count;
  linked->runs_in_order |= walk.polls && walk.reads_flags;
  linked->kernel.local_bytes = linked->function->code ? linked->function->code->frame_size : 0;
  arena_free(walk.scratch);
  return linked;
}

static void describe_parameters(Linker *linker, Kernel *kernel, const PtxFunction *function,
                                const DebugFunction *debug) {
  int count = function->parameters.count, described = 0;
  KernelParameter *parameters = ARENA_ARRAY(linker->arena, KernelParameter, count + 1);
  for (int i = 0; i < count; i++)
    parameters[i] = (KernelParameter){"", &UNKNOWN_TYPE, (int)function->parameters.items[i].size};
  for (int i = 0; debug && i < debug->variables.count; i++)
    described += debug->variables.items[i]->is_parameter;
  for (int i = 0, at = 0; debug && described == count && i < debug->variables.count; i++) {
    const DebugVariable *variable = debug->variables.items[i];
    if (!variable->is_parameter) continue;
    parameters[at].name = variable->name;
    parameters[at++].type = variable->type;
  }
  kernel->parameters = parameters;
  kernel->parameter_count = count;
}

static void add_kernel(Linker *linker, PtxFunction *function) {
  const DebugFunction *debug =
      names_find(&function->module->debug.functions, name_of(function->symbol));
  Kernel kernel = {.name = debug && *debug->name ? debug->name : function->symbol,
                   .symbol = function->symbol,
                   .module = linker->modules.count - 1,
                   .line = ptx_source_line(function->module, function->file, function->line),
                   .most_threads = function->most_threads};
  // A library's template arguments can run to pages.
  if (!kernel.line.line)
    kernel.name = arena_strndup(linker->arena, kernel.name, strcspn(kernel.name, "<"));
  describe_parameters(linker, &kernel, function, debug);
  ARRAY_PUSH(linker->arena, linker->kernels,
             (LinkedKernel){.kernel = kernel, .function = function});
}

static void add_module(Linker *linker, PtxModule *module) {
  const Compiled *compiled = linker->compiled;
  ARRAY_PUSH(linker->arena, linker->modules, module);
  for (int i = 0; i < module->files.count; i++)
    for (int source = 0; source < compiled->sources.count; source++)
      if (text_ends_with(module->files.items[i].path,
                         compiled->sources.items[source].compiled_path))
        module->files.items[i].source = source;
  for (int i = 0; i < module->variables.count; i++) {
    PtxVariable *variable = module->variables.items[i];
    if (variable->space == IN_SHARED || variable->is_extern) continue;
    ARRAY_PUSH(linker->arena, linker->variables, variable);
    variable->number = linker->variables.count;
  }
  for (int i = 0; i < module->functions.count; i++)
    if (module->functions.items[i]->is_kernel && module->functions.items[i]->body)
      add_kernel(linker, module->functions.items[i]);
}

bool linker_open(Linker *linker, const Compiled *compiled, Error *error) {
  *linker = (Linker){.arena = arena_new(), .compiled = compiled, .shared_count = DYNAMIC_NUMBER};
  for (int i = 0; i < compiled->ptx.count; i++) {
    PtxModule *module = ptx_read_module(linker->arena, compiled->ptx.items[i], error);
    if (!module) return false;
    add_module(linker, module);
  }
  return true;
}

void linker_close(Linker *linker) {
  arena_free(linker->arena);
}
