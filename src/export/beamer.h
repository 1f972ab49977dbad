// A Beamer frame that shows the pages of an exported PDF as overlays.
#pragma once

#include "export/export_job.h"

bool beamer_export(ExportJob *job, PendingFile *pages);
