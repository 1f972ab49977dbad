// The host's side of the dot and matrix products.
#pragma once

#include "catalog/plan.h"

bool prepare_dot(Plan *plan, Error *error);
bool prepare_matmul(Plan *plan, Error *error);

void plan_dot(Plan *plan);
void plan_dot_unfused(Plan *plan);
void plan_matmul(Plan *plan);
