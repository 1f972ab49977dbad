// Every algorithm, in the order of the course.
#include "catalog/families.h"

static const Algorithm *const FAMILIES[] = {REDUCTIONS, PRODUCTS, SCANS,         MOVES,
                                            ORDERINGS,  TILES,    RUNS_BY_VALUE, RUNS_BY_PAIR};

const Algorithm *catalog_at(int index) {
  for (int i = 0; i < COUNT_OF(FAMILIES); i++)
    for (const Algorithm *algorithm = FAMILIES[i]; algorithm->name; algorithm++)
      if (index-- == 0) return algorithm;
  return NULL;
}

int catalog_count(void) {
  int count = 0;
  for (int i = 0; i < COUNT_OF(FAMILIES); i++)
    for (const Algorithm *algorithm = FAMILIES[i]; algorithm->name; algorithm++) count++;
  return count;
}
