// What to call an array until a kernel names it: the variable that its line of source allocates.
#pragma once

// For the allocation that the call under way is about to make. NULL if the line does not tell.
const char *labels_next(void);
