// Finds what each activity did to the cells that are drawn, other than through its events. A large
// array is not kept, so a value that a drawn block reads is put down to whatever last wrote there.
#pragma once

#include "interpreter/record/assembly.h"

void changes_find(Assembly *assembly);
