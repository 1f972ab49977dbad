// Where a browser differs from a desktop in what the user can be offered.
#pragma once

#include <stdbool.h>

// A browser starts no other program and shows no folders. There, a file that is written under a
// bare name, such as "scan.pdf", is downloaded.
bool host_is_browser(void);
// Shows the host's own way to choose a file, which then arrives as a drop. False if it has none.
bool host_choose_file(void);
