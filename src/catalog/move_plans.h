// The host's side of the patterns that move data.
#pragma once

#include "catalog/plan.h"

bool prepare_gather(Plan *plan, Error *error);
bool prepare_scatter(Plan *plan, Error *error);
bool prepare_histogram(Plan *plan, Error *error);
bool prepare_pack(Plan *plan, Error *error);
bool prepare_radix_sort(Plan *plan, Error *error);

void plan_map(Plan *plan);
void plan_stencil(Plan *plan);
void plan_gather(Plan *plan);
void plan_scatter(Plan *plan);
void plan_scatter_add(Plan *plan);
void plan_rank_sort(Plan *plan);
void plan_histogram(Plan *plan);
void plan_pack(Plan *plan);
void plan_radix_sort(Plan *plan);
