#include "trace/thread_record.h"

int64_t thread_choice_block(const ThreadChoice *choice, Dim3 grid) {
  int64_t x = choice->block[0], y = choice->block[1], z = choice->block[2];
  if (!y && !z) return x < dim3_count(grid) ? x : -1;
  return x < grid.x && y < grid.y && z < grid.z ? (z * grid.y + y) * grid.x + x : -1;
}

bool thread_choice_names(const ThreadChoice *choice, const char *path) {
  if (!*choice->file || !text_ends_with(path, choice->file)) return false;
  size_t start = strlen(path) - strlen(choice->file);
  return !start || path[start - 1] == '/' || path[start - 1] == '\\';
}

const ThreadLog *thread_record_log(const ThreadRecord *record, int launch_number, int64_t block) {
  for (int i = 0; i < record->logs.count; i++) {
    const ThreadLog *log = &record->logs.items[i];
    if (log->launch_number == launch_number && log->block == block) return log;
  }
  return NULL;
}

static void code_size(Codec *codec, Dim3 *size) {
  CODEC_NUMBER(codec, size->x);
  CODEC_NUMBER(codec, size->y);
  CODEC_NUMBER(codec, size->z);
}

static void code_launch(Codec *codec, void *record) {
  ThreadLaunch *launch = record;
  CODEC_STRING(codec, launch->kernel);
  CODEC_NUMBER(codec, launch->source);
  code_size(codec, &launch->grid);
  code_size(codec, &launch->block);
}

static void code_site(Codec *codec, void *record) {
  ThreadSite *site = record;
  CODEC_STRING(codec, site->function);
  CODEC_NUMBER(codec, site->line.source);
  CODEC_NUMBER(codec, site->line.line);
  CODEC_NUMBER(codec, site->caller);
  CODEC_NUMBER(codec, site->order);
  CODEC_NUMBER(codec, site->depth);
}

static void code_variable(Codec *codec, void *record) {
  ThreadVariable *variable = record;
  CODEC_STRING(codec, variable->name);
  CODEC_STRING(codec, variable->function);
  CODEC_NUMBER(codec, variable->depth);
  CODEC_NUMBER(codec, variable->type);
}

static void code_stop(Codec *codec, void *record) {
  ThreadStop *stop = record;
  CODEC_NUMBER(codec, stop->site);
  CODEC_NUMBER(codec, stop->warp);
  CODEC_NUMBER(codec, stop->lanes);
  CODEC_NUMBER(codec, stop->beginning);
  CODEC_NUMBER(codec, stop->ending);
  CODEC_NUMBER(codec, stop->interval);
  CODEC_NUMBER(codec, stop->is_barrier);
  CODEC_NUMBER(codec, stop->change_count);
}

static void code_change(Codec *codec, void *record) {
  ThreadChange *change = record;
  CODEC_NUMBER(codec, change->bits);
  CODEC_NUMBER(codec, change->lanes);
  CODEC_NUMBER(codec, change->variable);
  CODEC_NUMBER(codec, change->state);
}

static void code_array(Codec *codec, void *record) {
  ThreadArray *array = record;
  CODEC_STRING(codec, array->name);
  CODEC_NUMBER(codec, array->space);
}

static void code_cell(Codec *codec, void *record) {
  ThreadCell *cell = record;
  CODEC_NUMBER(codec, cell->array);
  CODEC_NUMBER(codec, cell->offset);
  CODEC_STRING(codec, cell->index);
  CODEC_NUMBER(codec, cell->type);
  CODEC_NUMBER(codec, cell->first.type);
  CODEC_NUMBER(codec, cell->first.bits);
  CODEC_NUMBER(codec, cell->is_outside);
}

static void code_access(Codec *codec, void *record) {
  ThreadAccess *access = record;
  CODEC_NUMBER(codec, access->bits);
  CODEC_NUMBER(codec, access->stop);
  CODEC_NUMBER(codec, access->cell);
  CODEC_NUMBER(codec, access->lane);
  CODEC_NUMBER(codec, access->use);
  CODEC_NUMBER(codec, access->is_set);
}

static void code_log(Codec *codec, void *record) {
  ThreadLog *log = record;
  CODEC_NUMBER(codec, log->launch_number);
  codec_record(codec, &log->launch, code_launch);
  CODEC_NUMBER(codec, log->block);
  CODEC_NUMBER(codec, log->is_cut);
  CODEC_RECORDS(codec, log->sites, code_site);
  CODEC_RECORDS(codec, log->variables, code_variable);
  CODEC_ARRAY_COUNT(codec, log->pointers);
  for (int i = 0; i < log->pointers.count; i++) CODEC_STRING(codec, log->pointers.items[i]);
  CODEC_RECORDS(codec, log->stops, code_stop);
  CODEC_RECORDS(codec, log->changes, code_change);
  CODEC_RECORDS(codec, log->arrays, code_array);
  CODEC_RECORDS(codec, log->cells, code_cell);
  CODEC_RECORDS(codec, log->accesses, code_access);
}

static void code_finding(Codec *codec, void *record) {
  ThreadFinding *finding = record;
  CODEC_NUMBER(codec, finding->kind);
  CODEC_STRING(codec, finding->message);
  CODEC_NUMBER(codec, finding->launch_number);
  CODEC_NUMBER(codec, finding->block);
  CODEC_NUMBER(codec, finding->thread);
  CODEC_NUMBER(codec, finding->stop);
}

void thread_record_code(Codec *codec, void *record) {
  ThreadRecord *threads = record;
  CODEC_NUMBER(codec, threads->launch_count);
  CODEC_RECORDS(codec, threads->launches, code_launch);
  CODEC_RECORDS(codec, threads->logs, code_log);
  CODEC_RECORDS(codec, threads->findings, code_finding);
}

ThreadRecord *thread_record_copy(Arena *arena, const ThreadRecord *record) {
  Arena *scratch = arena_new();
  Codec writer = {.arena = scratch, .written = {.arena = scratch}};
  thread_record_code(&writer, (ThreadRecord *)record);
  const unsigned char *bytes = (const unsigned char *)writer.written.bytes;
  Codec reader = {
      .arena = arena, .reading = true, .next = bytes, .end = bytes + writer.written.length};
  ThreadRecord *copy = ARENA_NEW(arena, ThreadRecord);
  thread_record_code(&reader, copy);
  arena_free(scratch);
  return copy;
}

// Well above what the interpreter allows.
enum { MOST_DEPTH = 1 << 12 };
static const int64_t FURTHEST_OFFSET = INT64_C(1) << 48;

static bool is_below(int64_t index, int64_t count) {
  return index >= 0 && index < count;
}

static bool launch_is_valid(const ThreadLaunch *launch, int source_count) {
  enum { MOST_IN_Y_OR_Z = UINT16_MAX };
  Dim3 grid = launch->grid, block = launch->block;
  return launch->kernel && is_below((int64_t)launch->source + 1, source_count + 1) &&
         is_below((int64_t)grid.x - 1, INT32_MAX) &&
         is_below((int64_t)grid.y - 1, MOST_IN_Y_OR_Z) &&
         is_below((int64_t)grid.z - 1, MOST_IN_Y_OR_Z) &&
         (block.x | block.y | block.z) < 2 * MAX_BLOCK_THREADS &&
         is_below(dim3_count(block) - 1, MAX_BLOCK_THREADS);
}

static bool names_are_valid(const ThreadLog *log, int source_count) {
  bool is_valid = log->variables.count <= THREAD_MOST_VARIABLES;
  for (int i = 0; i < log->sites.count; i++) {
    const ThreadSite *site = &log->sites.items[i];
    is_valid &= site->function && is_below(site->line.source, source_count) &&
                is_below(site->line.line, EVENT_LAST_LINE) && site->caller >= -1 &&
                site->caller < i && is_below(site->depth, MOST_DEPTH) &&
                is_below(site->order, INT32_MAX / 2);
  }
  for (int i = 0; i < log->variables.count; i++) {
    const ThreadVariable *variable = &log->variables.items[i];
    is_valid &= variable->name && variable->function &&
                is_below(variable->type, VALUE_TYPE_COUNT) && is_below(variable->depth, MOST_DEPTH);
  }
  for (int i = 0; i < log->pointers.count; i++) is_valid &= log->pointers.items[i] != NULL;
  for (int i = 0; i < log->arrays.count; i++)
    is_valid &= log->arrays.items[i].name && is_below(log->arrays.items[i].space, SPACE_REGISTER);
  for (int i = 0; i < log->cells.count; i++) {
    const ThreadCell *cell = &log->cells.items[i];
    is_valid &= cell->index && cell->offset > -FURTHEST_OFFSET && cell->offset < FURTHEST_OFFSET &&
                is_below(cell->array, log->arrays.count) &&
                is_below(cell->type, VALUE_TYPE_COUNT) &&
                is_below(cell->first.type, VALUE_TYPE_COUNT);
  }
  return is_valid;
}

static bool stops_are_valid(const ThreadLog *log) {
  int64_t changes = 0;
  for (int i = 0; i < log->stops.count; i++) {
    const ThreadStop *stop = &log->stops.items[i];
    if (!stop->lanes || stop->warp < 0 || (stop->beginning | stop->ending) & ~stop->lanes)
      return false;
    int64_t last = (int64_t)stop->warp * WARP_LANES + WARP_LANES - 1 - __builtin_clz(stop->lanes);
    if (last >= thread_log_threads(log) || !is_below(stop->site, log->sites.count) ||
        stop->change_count < 0 || stop->interval < (i ? stop[-1].interval : 0))
      return false;
    for (int c = 0; c < stop->change_count; c++)
      if (changes == log->changes.count || log->changes.items[changes++].lanes & ~stop->lanes)
        return false;
  }
  return changes == log->changes.count;
}

static bool log_is_valid(const ThreadLog *log, int source_count) {
  if (log->launch_number < 1 || !launch_is_valid(&log->launch, source_count) ||
      log->launch.source < 0 || !is_below(log->block, dim3_count(log->launch.grid)) ||
      !names_are_valid(log, source_count) || !stops_are_valid(log))
    return false;
  for (int i = 0; i < log->changes.count; i++) {
    const ThreadChange *change = &log->changes.items[i];
    if (change->variable >= log->variables.count || change->state > VARIABLE_SET ||
        (change->state == VARIABLE_SET && !log->variables.items[change->variable].type &&
         change->bits >= (uint64_t)log->pointers.count))
      return false;
  }
  for (int i = 0; i < log->accesses.count; i++) {
    const ThreadAccess *access = &log->accesses.items[i];
    if (!is_below(access->stop, log->stops.count) || !is_below(access->cell, log->cells.count) ||
        access->lane >= WARP_LANES || !(log->stops.items[access->stop].lanes >> access->lane & 1) ||
        !is_below(access->use - 1, CELL_READ | CELL_WRITTEN))
      return false;
  }
  return true;
}

bool thread_record_is_valid(const ThreadRecord *record, int source_count) {
  for (int i = 0; i < record->launches.count; i++)
    if (!launch_is_valid(&record->launches.items[i], source_count)) return false;
  for (int i = 0; i < record->logs.count; i++)
    if (!log_is_valid(&record->logs.items[i], source_count)) return false;
  for (int i = 0; i < record->findings.count; i++) {
    const ThreadFinding *finding = &record->findings.items[i];
    const ThreadLog *log = thread_record_log(record, finding->launch_number, finding->block);
    if (!finding->message || !is_below(finding->kind, FINDING_KIND_COUNT) ||
        finding->launch_number < 1 || finding->block < 0 ||
        !is_below(finding->thread, log ? thread_log_threads(log) : MAX_BLOCK_THREADS) ||
        !is_below((int64_t)finding->stop + 1, log ? log->stops.count + 1 : 1))
      return false;
  }
  return record->launch_count >= record->launches.count;
}
