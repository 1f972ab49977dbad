// The CUDA runtime knows only which CUDA the driver supports. The driver's own number comes from
// its management library, which is loaded by hand so that the program starts without it.
#include "bench/gpu/driver_version.h"

#include <dlfcn.h>

#include "device/device.h"

const char *driver_version(Arena *arena) {
  char version[80] = "";
  void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (library) {
    int (*start)(void), (*ask)(char *, unsigned), (*stop)(void);
    *(void **)&start = dlsym(library, "nvmlInit_v2");
    *(void **)&ask = dlsym(library, "nvmlSystemGetDriverVersion");
    *(void **)&stop = dlsym(library, "nvmlShutdown");
    if (start && ask && stop && start() == 0) {
      if (ask(version, sizeof version) != 0) version[0] = '\0';
      stop();
    }
    dlclose(library);
  }
  int cuda = device_gpu()->driver_version;
  return version[0] ? arena_strdup(arena, version)
                    : arena_printf(arena, "for CUDA %d.%d", cuda / 1000, cuda % 1000 / 10);
}
