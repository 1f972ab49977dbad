// The CUDA runtime knows only which CUDA the driver supports. The driver's own number comes from
// its management library, which is loaded by hand so that the program starts without it.
#include "bench/gpu/driver_version.h"

#include "base/platform/library.h"
#include "device/device.h"

const char *driver_version(Arena *arena) {
  char version[80] = "";
  const char *library = "libnvidia-ml.so.1";
  Error ignored;
  int (*start)(void) = (int (*)(void))library_function(library, "nvmlInit_v2", &ignored);
  int (*stop)(void) = (int (*)(void))library_function(library, "nvmlShutdown", &ignored);
  int (*ask)(char *, unsigned) =
      (int (*)(char *, unsigned))library_function(library, "nvmlSystemGetDriverVersion", &ignored);
  if (start && ask && stop && start() == 0) {
    if (ask(version, sizeof version) != 0) version[0] = '\0';
    stop();
  }
  int cuda = device_gpu()->driver_version;
  return version[0] ? arena_strdup(arena, version)
                    : arena_printf(arena, "for CUDA %s", device_version_text(arena, cuda));
}
