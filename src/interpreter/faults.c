#include "interpreter/faults.h"

#include "base/text.h"
#include "interpreter/watch/sightings.h"

enum { MOST_FAULTS = 100 };

Found *faults_add(Machine *machine, FindingKind kind, bool is_warning, SourceLine line) {
  int alike = 0;
  for (int i = 0; i < machine->found.count; i++) {
    const Fault *known = &machine->found.items[i].fault;
    if (known->kind != kind || known->is_warning != is_warning) continue;
    if (lines_equal(known->lines[0], line) || ++alike == MOST_FAULTS) return NULL;
  }
  Fault fault = {kind, is_warning, "", {line}, .launch = -1, .cell = NO_CELL};
  ARRAY_PUSH(machine->arena, machine->found,
             (Found){.fault = fault, .activity = -1, .activities_before = machine->timeline.count});
  return &ARRAY_LAST(machine->found);
}

void found_add_line(Found *found, SourceLine line) {
  SourceLine *lines = found->fault.lines;
  int at = 0;
  while (at < FAULT_MOST_LINES && lines[at].line && !lines_equal(lines[at], line)) at++;
  if (at < FAULT_MOST_LINES && line.line) lines[at] = line;
}

void found_set_cell(Found *found, const Area *area, int64_t offset) {
  found->has_cell = true;
  found->place = area->place;
  found->offset = offset;
}

static bool is_about_same_array(const Found *a, const Found *b) {
  return a->has_cell && b->has_cell && a->place == b->place &&
         (a->place >= 0 || a->launch == b->launch);
}

static bool explains(const Found *cause, const Found *effect) {
  FindingKind kind = cause->fault.kind, result = effect->fault.kind;
  bool is_earlier = cause < effect, is_unset = result == FINDING_UNINITIALIZED_READ;
  if (cause->fault.is_warning) return false;
  if (kind == FINDING_RACE && result == kind && effect->fault.is_warning)
    return is_about_same_array(cause, effect);
  if (is_unset && effect->fault.is_warning && effect->has_cell) return is_earlier;
  if (kind == FINDING_BARRIER_DIVERGENCE)
    return cause->launch == effect->launch && (is_unset || (is_earlier && result <= kind));
  // An array that is too small is overrun on many lines.
  if (kind == FINDING_OUT_OF_BOUNDS && result == kind)
    return is_earlier && cause->is_too_small && is_about_same_array(cause, effect);
  // An access that is refused reads as zero.
  if (kind == FINDING_OUT_OF_BOUNDS && result == FINDING_DIVISION_BY_ZERO)
    return is_earlier && cause->launch == effect->launch;
  // A cell that is read too early has often not been written at all.
  return is_unset && is_about_same_array(cause, effect) && cause->launch == effect->launch &&
         (kind == FINDING_RACE || kind == FINDING_OUT_OF_BOUNDS);
}

bool faults_is_effect(const Machine *machine, const Found *found) {
  for (int i = 0; i < machine->found.count; i++)
    if (explains(&machine->found.items[i], found)) return true;
  return false;
}

void faults_note(Machine *machine, const char *note) {
  for (int i = 0; i < machine->record.notes.count; i++)
    if (text_equal(machine->record.notes.items[i], note)) return;
  ARRAY_PUSH(machine->arena, machine->record.notes, arena_strdup(machine->arena, note));
}

Found *report_open(const WarpStep *step, FindingKind kind, bool is_warning, Actor actor) {
  Run *run = step->worker->run;
  if (run->claims) {
    run_doubt(run);
    return NULL;
  }
  run->has_fault = true;
  if (step->block->watch) sightings_add(step, kind, actor);
  mutex_lock(&run->machine->mutex);
  Found *found = faults_add(run->machine, kind, is_warning, actor.line);
  if (!found) {
    mutex_unlock(&run->machine->mutex);
    return NULL;
  }
  found->launch = run->machine->record.launch_count;
  found->activity = run->activity;
  found->actors[0] = actor;
  found->interval = step->block->interval;
  found->barrier_line = step->block->barrier_line;
  step->worker->new_faults += !is_warning;
  return found;
}

void report_close(const WarpStep *step, Found *found, const char *format, ...) {
  Machine *machine = step_machine(step);
  va_list arguments;
  va_start(arguments, format);
  found->fault.message = arena_vprintf(machine->arena, format, arguments);
  va_end(arguments);
  mutex_unlock(&machine->mutex);
}
