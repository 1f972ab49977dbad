#include "interpreter/watch/values.h"

#include "interpreter/run/local.h"
#include "interpreter/watch/cells.h"
#include "interpreter/watch/plan.h"

const Context *values_own_context(const Context *context, int *pc) {
  for (; context && !context->code->is_own; context = context->caller) *pc = context->call_pc;
  return context;
}

static const CodePlan *plan_of(const WarpStep *step, const Context *context) {
  return code_plan_of(step->block->watch->watch, context->code,
                      step_machine(step)->linker.compiled);
}

static int depth_of(const WarpStep *step, const Context *context) {
  int depth = 0;
  for (int pc = context->call_pc; (context = values_own_context(context->caller, &pc));
       pc = context->call_pc) {
    const CodePlan *plan = plan_of(step, context);
    depth += 1 + plan->depths[plan->instructions[pc].inlined];
  }
  return depth;
}

Activation *values_activation(const WarpStep *step, const Context *context) {
  BlockWatch *block = step->block->watch;
  int depth = depth_of(step, context);
  for (int i = 0; i < block->activations.count; i++) {
    Activation *known = block->activations.items[i];
    if (known->plan->code == context->code && known->depth == depth) return known;
  }
  const CodePlan *plan = plan_of(step, context);
  Activation *activation = ARENA_NEW(block->scratch, Activation);
  *activation =
      (Activation){.plan = plan, .depth = depth, .first_variable = block->log->variables.count};
  ARRAY_PUSH(block->scratch, block->activations, activation);
  for (int i = 0; i < plan->leaves.count; i++) {
    const Leaf *leaf = &plan->leaves.items[i];
    int inlined = leaf->place->inlined;
    block->log->is_cut |= block->log->variables.count == THREAD_MOST_VARIABLES;
    if (block->log->is_cut) break;
    ARRAY_PUSH(
        block->watch->arena, block->log->variables,
        (ThreadVariable){
            leaf->name, inlined ? plan->code->inlined.items[inlined - 1].name : plan->code->name,
            depth + plan->depths[inlined], leaf->is_pointer ? VALUE_NONE : leaf->type});
  }
  return activation;
}

static LeafLanes *lanes_of(const WarpStep *step, Activation *activation) {
  LeafLanes **leaves = &activation->warps[watch_warp_number(step)];
  if (!*leaves)
    *leaves =
        ARENA_ARRAY(step->block->watch->scratch, LeafLanes, activation->plan->leaves.count + 1);
  return *leaves;
}

void values_follow(const WarpStep *step, Activation *activation, uint32_t lanes) {
  const CodePlan *plan = activation->plan;
  const Instruction *instruction = step->instruction;
  LeafLanes *leaves = lanes_of(step, activation);
  for (int i = 0; instruction == plan->code->instructions.items && i < plan->leaves.count; i++)
    FOR_LANES (lane, step->lanes)
      leaves[i].holders[lane] = plan->leaves.items[i].place->parameter + 1;
  bool sets = !plan->instructions[instruction - plan->code->instructions.items].only_carries;
  for (int r = 0; r < instruction->result_count; r++) {
    const IntArray *held = &plan->leaves_in[instruction->results[r]];
    for (int i = 0; i < held->count; i++)
      FOR_LANES (lane, lanes) {
        int *holder = &leaves[held->items[i]].holders[lane];
        if (sets || *holder) *holder = instruction->results[r] + 1;
      }
  }
}

void values_forget(const WarpStep *step, LanePlace place, int pc, uint32_t lanes) {
  Activation *activation = values_activation(step, place.context);
  LeafLanes *known = lanes_of(step, activation);
  int ordinal = place.context->code->instructions.items[pc].ordinal;
  for (int i = 0; i < activation->plan->leaves.count; i++) {
    const Leaf *leaf = &activation->plan->leaves.items[i];
    if (!leaf->place->debug->is_argument &&
        (ordinal < leaf->life.first || ordinal >= leaf->life.end))
      FOR_LANES (lane, lanes) known[i].holders[lane] = 0;
  }
}

// False if it has never been given a value.
static bool read_leaf(const WarpStep *step, const Context *context, const Leaf *leaf, int holder,
                      uint32_t lane, uint64_t *bits) {
  const Warp *warp = step->warp;
  const DebugVariable *debug = leaf->place->debug;
  *bits = 0;
  if (leaf->is_in_frame) {
    size_t at =
        local_index(warp, lane, context->frame_base + leaf->place->frame_offset + leaf->offset);
    memcpy(bits, warp->stack + at, (size_t)value_type_size(leaf->type));
    return warp->stack_states[at] == BYTE_DATA || warp->stack_states[at] == BYTE_PLAIN;
  }
  const Register *row = holder ? &warp->registers[context->register_base + holder - 1] : NULL;
  *bits = value_of_bits(leaf->type, (row ? row->values[lane] : debug->value) >> leaf->shift).bits;
  return row ? !(row->unset >> lane & 1) : debug->is_constant;
}

// Neighbours that change alike share an entry.
static void add_change(BlockWatch *block, int first, ThreadChange change) {
  ThreadLog *log = block->log;
  ThreadChange *last = log->changes.count > first ? &ARRAY_LAST(log->changes) : NULL;
  if (last && last->variable == change.variable && last->state == change.state &&
      last->bits == change.bits)
    last->lanes |= change.lanes;
  else
    ARRAY_PUSH(block->watch->arena, log->changes, change);
}

static void sample_leaf(const WarpStep *step, Activation *activation, int number, uint32_t lanes) {
  BlockWatch *block = step->block->watch;
  const Leaf *leaf = &activation->plan->leaves.items[number];
  LeafLanes *known = &lanes_of(step, activation)[number];
  ThreadChange change = {.variable = (uint16_t)(activation->first_variable + number)};
  int first = block->log->changes.count;
  if (!activation->context || activation->ordinal < leaf->life.first ||
      activation->ordinal >= leaf->life.end ||
      activation->plan->depths[leaf->place->inlined] > activation->inlined_depth) {
    if ((change.lanes = known->present & lanes)) add_change(block, first, change);
    known->present &= ~lanes;
    return;
  }
  FOR_LANES (lane, lanes) {
    uint64_t bits;
    bool is_set = read_leaf(step, activation->context, leaf, known->holders[lane], lane, &bits);
    if (known->present >> lane & 1 && (known->set >> lane & 1) == is_set &&
        (!is_set || known->bits[lane] == bits))
      continue;
    known->bits[lane] = bits;
    known->set = with_lanes(known->set, 1U << lane, is_set ? ALL_LANES : 0);
    change.lanes = 1U << lane;
    change.state = is_set ? VARIABLE_SET : VARIABLE_UNSET;
    change.bits = !is_set ? 0 : leaf->is_pointer ? (uint64_t)cells_pointer(step, bits) : bits;
    add_change(block, first, change);
  }
  known->present |= lanes;
}

int values_sample(const WarpStep *step, LanePlace place, int pc, uint32_t lanes) {
  BlockWatch *block = step->block->watch;
  int before = block->log->changes.count;
  for (const Context *context = place.context; context;) {
    Activation *activation = values_activation(step, context);
    const CodePlan *plan = activation->plan;
    activation->context = context;
    activation->ordinal = context->code->instructions.items[pc].ordinal;
    activation->inlined_depth =
        plan->depths[context == place.context ? place.inlined : plan->instructions[pc].inlined];
    pc = context->call_pc;
    context = values_own_context(context->caller, &pc);
  }
  for (int a = 0; a < block->activations.count; a++) {
    Activation *activation = block->activations.items[a];
    bool is_known = activation->context || activation->warps[watch_warp_number(step)];
    for (int i = 0; is_known && !block->log->is_cut && i < activation->plan->leaves.count; i++)
      sample_leaf(step, activation, i, lanes);
    activation->context = NULL;
  }
  return block->log->changes.count - before;
}
