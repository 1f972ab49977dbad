// The host's side of the reductions.
#pragma once

#include "catalog/plan.h"

// Reduces `count` cells of `from` into `to`, in as many passes of reduce_tiled as it takes.
void reduce_in_tiles(Plan *plan, int from, int to, int count, int block);

bool prepare_tree(Plan *plan, Error *error);
bool prepare_halving_tree(Plan *plan, Error *error);
bool prepare_few_threads(Plan *plan, Error *error);

void plan_reduce_serial(Plan *plan);
void plan_reduce_interleaved(Plan *plan);
void plan_reduce_strided(Plan *plan);
void plan_reduce_sequential(Plan *plan);
void plan_reduce_first_add(Plan *plan);
void plan_reduce_shuffle(Plan *plan);
void plan_reduce_atomic(Plan *plan);
void plan_reduce_tiled(Plan *plan);
void plan_reduce_cascade(Plan *plan);
void plan_reduce_rounds(Plan *plan);
