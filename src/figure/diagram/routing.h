// A graph being built, and how wires find their way down it. Each comes from the lowest strip that
// shows its value. Where many would have to squeeze past other numbers, that strip is shown again.
#pragma once

#include "figure/diagram/graph.h"

typedef struct {
  int source_strip, last_strip;
} Lane;

typedef struct {
  Arena *arena;
  Graph *graph;
  const Analysis *analysis;
  Placements placements;
  int **latest;       // By buffer and table row: the lowest strip that shows it, plus one.
  int **first_steps;  // By buffer and index: the step that first writes the cell, plus one.
  int *occupied;      // By column: the lowest strip with a number there.
  Lane (*lanes)[LANE_COUNT];
  int step;
  // For each write: the last step that reads it, and the last search of a fold that met it.
  int *last_reads, *visits;
  int visit;
} Builder;

static inline const Write *write_at(const Builder *builder, int write) {
  return &builder->analysis->writes.items[write];
}

static inline const Source *sources_of(const Builder *builder, int write) {
  return builder->analysis->sources.items + write_at(builder, write)->first_source;
}

static inline const Buffer *buffer_at(const Builder *builder, int buffer) {
  return &builder->analysis->trace->buffers.items[buffer];
}

static inline int *latest_of(const Builder *builder, int buffer, int table_row) {
  return &builder->latest[buffer][table_row + 1];
}

// Returns its index.
int routing_add_strip(Builder *builder, Strip strip);
void routing_note_layer(Builder *builder, int strip_index, StripBuffer layer);
// The lowest place that shows a write's value.
Position routing_position(const Builder *builder, int write);
// Repeats the strips that a part reads and cannot reach cleanly.
void routing_bring_sources(Builder *builder, const WriteBatch *part);
// Starts a page of the step view with everything that its parts read.
void routing_show_before(Builder *builder, const WriteBatch *first, const WriteBatch *end);
// These add wires that end on the next strip.
void routing_add_wire(Builder *builder, Position from, Wire wire);
void routing_wire_write(Builder *builder, int write, float column, bool quiet);
