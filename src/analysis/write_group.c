#include "analysis/write_group.h"

static WriteGroup group_of_one(const Analysis *analysis, const Write *write) {
  int threads = analysis->trace->launches.items[analysis->steps.items[write->step].launch].threads;
  WriteGroup group = {.first = write,
                      .telling = write,
                      .alike = true,
                      .count = 1,
                      .source = -1,
                      .address = -1,
                      .own_cell = write->cell.index == write->block * threads + write->thread};
  int ends[2] = {write->cell.index, write->cell.index};
  for (int i = write->first_source; i < write->first_source + write->source_count; i++) {
    const Source *source = &analysis->sources.items[i];
    if (source->kind == ARROW_ADDRESS) {
      if (group.address < 0) group.address = source->from.buffer;
      continue;
    }
    if (group.operands < 2) ends[group.operands] = source->from.index;
    group.source =
        group.operands++ == 0 || group.source == source->from.buffer ? source->from.buffer : -1;
  }
  group.distance = group.source >= 0 ? ends[1] - ends[0] : 0;
  group.in_place = ends[0] == ends[1];
  return group;
}

// As an example, 0 shows little, and in a program's sums and products 1 shows little more.
static int interest_of(const Analysis *analysis, const Write *write) {
  double number = value_number(write->value);
  return number == 0 ? 0 : number == 1 && analysis->trace->program ? 1 : 2;
}

WriteGroup write_group_of(const Analysis *analysis, const Row *row, WriteKind kind) {
  WriteGroup group = {0};
  for (int i = row->first_write; i < row->first_write + row->write_count; i++) {
    const Write *write = &analysis->writes.items[i];
    if (write->kind != kind || write->padding) continue;
    WriteGroup one = group_of_one(analysis, write);
    if (group.count++ == 0) group = one;
    if (one.operands != group.operands) group.operands = -1;
    if (one.distance != group.distance) group.distance = 0;
    if (one.source != group.source) group.source = -1;
    group.own_cell &= one.own_cell;
    group.in_place &= one.in_place;
    group.alike &= value_equal(write->value, group.first->value);
    if (interest_of(analysis, write) > interest_of(analysis, group.telling)) group.telling = write;
  }
  return group;
}
