// The formats that write a file a step: out/scan-00.png, out/scan-01.png, ...
#pragma once

#include "export/export_job.h"

// Called on several threads at once. `arena` lasts for the frame.
typedef bool (*SeriesWriter)(const ExportJob *job, Arena *arena, const Scene *scene,
                             PendingFile *file, Error *error);

const char *series_path(const ExportJob *job, int index);
bool series_export(ExportJob *job, SeriesWriter write);
// Names the files beside the series that look like part of it and are not. NULL if there are none.
const char *series_stale_notice(const ExportJob *job);
