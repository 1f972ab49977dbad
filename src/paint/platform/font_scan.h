// For a system with no fontconfig: its fonts' files are opened in turn, until one has the
// character.
#pragma once

#include "paint/platform/system_fonts.h"

// `favourites` are the names of files in `folder` that are tried first, ended by NULL.
SystemFont font_scan_find(const char *folder, const char *const *favourites, uint32_t character);
void font_scan_release(void);
