// The parts of the man page and of the bash completion that are made from the command tables.
#pragma once

#include "base/error.h"
#include "base/text.h"

bool tables_for_manual(Text *page, Error *error);
bool tables_for_completion(Text *script, Error *error);
