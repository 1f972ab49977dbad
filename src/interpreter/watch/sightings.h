// Notes the stop at which a watched thread meets a fault.
#pragma once

#include "interpreter/running.h"

void sightings_add(const WarpStep *step, FindingKind kind, Actor actor);
