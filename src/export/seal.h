// An export may write files that the user did not name: numbered frames, a worksheet's key, a
// Beamer frame. Each carries a checksum of itself, where its format ignores it. A later export
// replaces only a file whose checksum holds, so nobody's own or edited file is lost.
#pragma once

#include "base/file.h"

// Seals a finished PNG, SVG, PDF or TeX file. It fails if another file has its name, unless that
// one is sealed, or is what this one was before its seal.
bool seal_file(const PendingFile *file, Error *error);
