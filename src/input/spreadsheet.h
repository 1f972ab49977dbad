// Numbers in lines: typed, or saved from a spreadsheet. A list is one row or one column; where
// there are several columns to choose from, the reader asks.
#pragma once

#include "input/reading.h"

bool spreadsheet_read(NumbersReader *reading);
