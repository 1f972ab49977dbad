#include "interpreter/checks/race_report.h"

#include "interpreter/faults.h"
#include "interpreter/words.h"

typedef struct {
  Actor actors[2];  // A reader comes first.
  int how[2];
  FindingKind kind;
  bool is_warning;
  Visit earlier;
} Race;

static const char *const WHY_FENCES_FAIL[] = {
    [FENCE_NONE] =
        "and no __threadfence() follows the first of the two. The writer must store, "
        "then call __threadfence(), then set a flag that the reader waits for",
    [FENCE_OF_ANOTHER_THREAD] =
        "and the __threadfence() that follows is another thread's. Put a "
        "__syncthreads() before it, so that it covers the whole block",
    [FENCE_FOR_BLOCK] =
        "and the fence that follows is for one block, as __threadfence_block() is. "
        "Only __threadfence() reaches another block",
    [FENCE_FOR_DEVICE] =
        "and no flag orders them. The flag must be set after the __threadfence(), "
        "and the other thread must wait for it"};

static Actor actor_of(const Order *order, Visit visit) {
  const Stamp *stamp = order_stamp_of(order, visit);
  return (Actor){order->blocks.items[stamp->block].number, (int)(visit & THREAD_MASK), stamp->line,
                 stamp->how & HOW_WRITES};
}

static bool has_line(const Found *found, SourceLine line) {
  for (int i = 0; i < FAULT_MOST_LINES; i++)
    if (lines_equal(found->fault.lines[i], line)) return true;
  return false;
}

// One missing barrier makes races on many lines and arrays.
static bool join_known(const WarpStep *step, const Area *area, const Race *race) {
  Machine *machine = step_machine(step);
  for (int i = 0; i < machine->found.count; i++) {
    Found *known = &machine->found.items[i];
    if ((known->fault.kind != FINDING_RACE && known->fault.kind != FINDING_SCATTER_COLLISION) ||
        known->fault.is_warning != race->is_warning || !known->launch)
      continue;
    bool has_same_gap = known->launch == machine->record.launch_count &&
                        known->place == area->place &&
                        known->barrier_line == step->block->barrier_line;
    if (!has_same_gap && !has_line(known, race->actors[0].line) &&
        !has_line(known, race->actors[1].line))
      continue;
    for (int a = 0; a < 2; a++) found_add_line(known, race->actors[a].line);
    return true;
  }
  return false;
}

static const char *why(const WarpStep *step, const Race *race, Ordering ordering) {
  const Actor *a = &race->actors[0], *b = &race->actors[1];
  if (ordering == ORDERED_BUT_FOR_FENCE)
    return "and a flag says that it is ready, but the reader has no __threadfence() after it sees "
           "the flag. It could get an old value from its cache";
  if (race->is_warning && race->how[1] & HOW_CHANGES_NOTHING)
    return "but it stores the value that the cell holds already. That is safe only if it does so "
           "on every input";
  if (race->is_warning)
    return "but the plain read only decides a branch. That is safe only if an old value does no "
           "harm";
  if (race->how[0] & race->how[1] & HOW_ATOMIC)
    return "and an atomic with block scope, such as atomicAdd_block, is atomic only within its own "
           "block";
  if (race->how[0] & race->how[1] & HOW_SCATTERS)
    return "because their indices, which come from data, are equal. Either value could stay";
  bool is_update = lines_equal(a->line, b->line) && !a->writes;
  bool is_far = a->block != b->block;
  const LinkedKernel *linked = step->worker->run->linked;
  if (is_far && linked->uses_fences)
    return WHY_FENCES_FAIL[order_fence_after(step_machine(step)->order, race->earlier)];
  if (linked->function->code->swaps && !linked->uses_fences)
    return "and nothing orders them. If a lock is meant to, it needs a __threadfence() after it is "
           "taken and another before it is released";
  if (is_far && is_update)
    return "and nothing orders two blocks of one launch. If both update it, use an atomic. If one "
           "needs the other's result, use a second launch";
  if (is_far) return "and nothing orders two blocks of one launch";
  if (a->thread / WARP_LANES == b->thread / WARP_LANES)
    return "with no barrier between them; even lanes of one warp need not move in step";
  return "with no barrier between them";
}

// The reader is another lane of this store, and is about to write the same cell.
static bool is_lost_update(const WarpStep *step, const Race *race) {
  const Actor *reader = &race->actors[0], *writer = &race->actors[1];
  if (reader->writes || step->instruction->opcode != DO_ST || reader->block != writer->block ||
      reader->thread / WARP_LANES != writer->thread / WARP_LANES)
    return false;
  const uint64_t *addresses = step_operand(step, 0)->values;
  int other = reader->thread % WARP_LANES;
  return step->lanes >> other & 1 && addresses[other] == addresses[writer->thread % WARP_LANES];
}

static const char *verb(int how) {
  if (!(how & HOW_WRITES)) return "reads";
  return how & HOW_ATOMIC ? "atomically updates" : "writes";
}

void race_report(const WarpStep *step, const Area *area, int64_t offset, Visit own, Visit earlier,
                 Ordering ordering) {
  Run *run = step->worker->run;
  Machine *machine = run->machine;
  const Order *order = machine->order;
  bool own_reads = !(order_stamp_of(order, own)->how & HOW_WRITES);
  Visit visits[2] = {own_reads ? own : earlier, own_reads ? earlier : own};
  Race race = {.kind = FINDING_RACE, .earlier = earlier};
  for (int i = 0; i < 2; i++) {
    race.actors[i] = actor_of(order, visits[i]);
    race.how[i] = order_stamp_of(order, visits[i])->how;
  }
  // Indices that threads worked out together are the program's fault, and not its input's.
  if (race.how[0] & race.how[1] & HOW_SCATTERS && !step->block->has_cooperated)
    race.kind = FINDING_SCATTER_COLLISION;
  race.is_warning = ordering == ORDERED_BUT_FOR_FENCE ||
                    (!(race.how[0] & HOW_WRITES) && race.how[1] & HOW_CHANGES_NOTHING) ||
                    (race.how[0] & HOW_ONLY_DECIDES && race.how[1] & HOW_ATOMIC);
  run->has_fault = true;
  if (join_known(step, area, &race)) return;
  Found *found = report_open(step, race.kind, race.is_warning, race.actors[0]);
  if (!found) return;
  found->actors[1] = race.actors[1];
  found_add_line(found, race.actors[1].line);
  found_set_cell(found, area, offset);
  report_close(step, found, "%s %s %s on %s while %s %s it on %s, %s.",
               words_opening(run, race.actors[0]), verb(race.how[0]),
               words_cell(machine, area, offset), words_line(machine, race.actors[0].line),
               words_thread(run, race.actors[1]), verb(race.how[1]),
               lines_equal(race.actors[0].line, race.actors[1].line)
                   ? "the same line"
                   : words_line(machine, race.actors[1].line),
               is_lost_update(step, &race)
                   ? "so one of their updates can be lost; an atomic would keep both"
                   : why(step, &race, ordering));
}
