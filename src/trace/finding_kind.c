#include "trace/finding_kind.h"

#include <stddef.h>

#define NAME(kind, name, ...) name,
#define TRAITS(kind, name, ...) {__VA_ARGS__},

const char *const FINDING_NAMES[FINDING_KIND_COUNT] = {FINDING_KINDS(NAME)};
const FindingTraits FINDING_TRAITS[FINDING_KIND_COUNT] = {FINDING_KINDS(TRAITS)};
