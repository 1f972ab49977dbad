#include "check/checking.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "compile/compiler.h"

// The environment can say where things are, for a test that was built on another machine.
static const char *setting(const char *name, const char *as_built) {
  const char *given = getenv(name);
  return given ? given : as_built;
}

const Sample SAMPLES[] = {
    {"scan-in-place", FINDING_RACE, 16, 3},
    {"max-scan", FINDING_RACE, 15, 3},
    {"guarded-barrier", FINDING_BARRIER_DIVERGENCE, 16, 1},
    {"unwritten-cell", FINDING_UNINITIALIZED_READ, 15, 1},
    {"halving-tree", FINDING_WRONG_RESULT, 12, 3},
    {"warp-tail", FINDING_RACE, 5, 1},
    {"max-identity", FINDING_WRONG_RESULT, 11, 1},
    {"block-offsets", FINDING_WRONG_RESULT, 24, 5},
    {"second-pass", FINDING_WRONG_RESULT, 27, 17},
    {"second-load", FINDING_OUT_OF_BOUNDS, 8, 1},
    {"scatter-add", FINDING_RACE, 8, 2},
    {"inactive-lane", FINDING_INACTIVE_LANE, 7, 1},
    {"endless-loop", FINDING_TIMEOUT, 7, 1},
    {0},
};

bool checking_begin(void) {
  setenv("XDG_CACHE_HOME", test_folder(), 1);
  return checking_has(COMPILER_AUTO);
}

bool checking_has(CompilerKind compiler) {
  return compiler_find(test_arena(), compiler, &(Compiler){0}, &(Error){0});
}

CheckOptions checking_options(const char *path) {
  Arena *arena = test_arena();
  CheckOptions options = {
      .path = arena_printf(arena, "%s/%s", setting("UPSWEEP_SOURCE_DIR", UPSWEEP_SOURCE_DIR), path),
      .run.backend = BACKEND_CPU,
      .program = setting("UPSWEEP_PROGRAM", UPSWEEP_PROGRAM)};
  FileContents contents;
  Error error;
  if (!file_read(arena, options.path, 1 << 20, &contents, &error)) fail_msg("%s", error.message);
  const char *flags = strstr(contents.bytes, ".cu") + strlen(".cu");
  char *rest = NULL;
  for (char *name = strtok_r(arena_strndup(arena, flags, strcspn(flags, "\n")), " ", &rest); name;
       name = strtok_r(NULL, " ", &rest))
    if (!options_set(arena, OPTIONS(&options), name + strspn(name, "-"), strtok_r(NULL, " ", &rest),
                     &error))
      fail_msg("%s: %s", path, error.message);
  return options;
}

CheckOptions checking_sample_options(const Sample *sample, bool mended) {
  return checking_options(
      arena_printf(test_arena(), "assets/samples/%s%s.cu", sample->name, mended ? "-mended" : ""));
}

CheckReport checking_report(Arena *arena, const CheckOptions *options) {
  CheckReport report = {0};
  Error error;
  if (!check_file(arena, options, NULL, &report, &error)) fail_msg("%s", error.message);
  return report;
}
