// The manual's tables of commands and options, in Markdown, made from the program's own.
#pragma once

#include "base/text.h"

void tables_append_commands(Text *page);
void tables_append_options(Text *page);
