#include "program/sizes.h"

#include "options/words.h"

enum { LEAST_SIZE = 2 };

static bool is_launched_with(const ProgramRecord *record, int64_t value, bool as_grid) {
  for (int i = 0; i < record->launches.count; i++) {
    const LaunchReport *launch = &record->launches.items[i];
    Dim3 size = as_grid ? launch->grid : launch->block;
    if (!launch->is_library && (size.x == value || size.y == value)) return true;
  }
  return false;
}

// Of a list, or of one side of a table whose other side is a constant too.
static bool is_length(const Trace *trace, ConstantArray constants, int64_t value) {
  for (int i = 0; i < trace->buffers.count; i++) {
    const Buffer *buffer = &trace->buffers.items[i];
    int64_t length = buffer->whole_length ? buffer->whole_length : buffer->length;
    if (buffer->space == SPACE_GLOBAL && length % value == 0 &&
        (length == value || constants_have(constants, length / value)))
      return true;
  }
  return false;
}

ConstantArray sizes_in_arguments(Arena *arena, NameArray arguments) {
  ConstantArray constants = {0};
  for (int i = 0; i < arguments.count; i++)
    if (words_count(arguments.items[i]) > 0)
      ARRAY_PUSH(arena, constants,
                 (Constant){arena_printf(arena, "argv[%d]", i + 1), words_count(arguments.items[i]),
                            i, i});
  return constants;
}

Sizes sizes_of(Arena *arena, const Trace *trace, NameArray arguments) {
  const ProgramRecord *record = trace->program;
  ConstantArray constants = sizes_in_arguments(arena, arguments),
                written = constants_read(arena, trace->sources.items[0].text);
  for (int i = 0; i < written.count; i++) ARRAY_PUSH(arena, constants, written.items[i]);
  Sizes sizes = {.widest_block = 1};
  for (int i = 0; i < record->launches.count; i++)
    if (!record->launches.items[i].is_library &&
        record->launches.items[i].block.x > sizes.widest_block)
      sizes.widest_block = record->launches.items[i].block.x;
  for (int i = 0; i < constants.count; i++) {
    Constant constant = constants.items[i];
    if (constant.value <= LEAST_SIZE) continue;
    ConstantArray *kind = is_launched_with(record, constant.value, false)  ? &sizes.blocks
                          : is_launched_with(record, constant.value, true) ? &sizes.grids
                          : is_length(trace, constants, constant.value)    ? &sizes.lengths
                                                                           : NULL;
    if (!kind) continue;
    ARRAY_PUSH(arena, *kind, constant);
    ARRAY_PUSH(arena, sizes.all, constant);
    if (kind == &sizes.lengths && constant.value > sizes.longest) sizes.longest = constant.value;
  }
  return sizes;
}

// Lengths keep their order, and each ends at a block's edge only if it did before. So a smaller
// case has the same awkward shape.
static int64_t shrunk_length(const Sizes *sizes, Rung rung, int64_t value, bool only_longest) {
  if (only_longest && value < sizes->longest) return value;
  int shorter = 0;
  for (int i = 0; i < sizes->lengths.count; i++) {
    int64_t other = sizes->lengths.items[i].value;
    shorter += !only_longest && other < value &&
               !constants_have((ConstantArray){.items = sizes->lengths.items, .count = i}, other);
  }
  int64_t block = rung.block ? rung.block : sizes->widest_block;
  return block * (rung.blocks + shorter) + (value % sizes->widest_block != 0);
}

ConstantArray sizes_shrunk(Arena *arena, ConstantArray constants, const Sizes *sizes, Rung rung,
                           bool only_longest) {
  ConstantArray changed = {0};
  for (int i = 0; i < constants.count; i++) {
    Constant constant = constants.items[i];
    if (constants_have(sizes->blocks, constant.value) && rung.block)
      constant.value = rung.block;
    else if (constants_have(sizes->grids, constant.value))
      constant.value = rung.blocks;
    else if (constants_have(sizes->lengths, constant.value))
      constant.value = shrunk_length(sizes, rung, constant.value, only_longest);
    if (constant.value < constants.items[i].value) ARRAY_PUSH(arena, changed, constant);
  }
  return changed;
}
