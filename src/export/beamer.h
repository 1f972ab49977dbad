// A Beamer frame that shows the pages of an exported PDF as overlays.
#pragma once

#include "export/job.h"

bool beamer_export(Job *job, PendingFile *pages);
