// Reports what this machine has and, for what it lacks, what is lost and how to get it.
#include <stdio.h>
#include <stdlib.h>

#include "base/platform/environment.h"
#include "base/platform/process.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "compile/compiler.h"
#include "device/device.h"
#include "paint/fonts.h"

static void report(const char *subject, bool found, const char *finding) {
  enum { MARK_WIDTH = 9, SUBJECT_WIDTH = 16 };
  terminal_print_padded(found ? STYLE_GOOD : STYLE_STRONG, found ? "found" : "missing", MARK_WIDTH);
  terminal_print_padded(STYLE_PLAIN, subject, SUBJECT_WIDTH);
  terminal_print_wrapped(finding, MARK_WIDTH + SUBJECT_WIDTH);
}

static void report_gpu(Arena *arena) {
  const GpuInfo *gpu = device_gpu();
  if (!gpu->available) {
    report("GPU", false, arena_printf(arena, "%s. Kernels run in CPU emulation.", gpu->absence));
    return;
  }
  report("GPU", true,
         arena_printf(arena,
                      "%s: compute capability %d.%d, %d multiprocessors, %.1f GiB\n"
                      "driver for CUDA %s, runtime %s",
                      gpu->name, gpu->major, gpu->minor, gpu->multiprocessors,
                      (double)gpu->memory_bytes / (1 << 30),
                      device_version_text(arena, gpu->driver_version),
                      device_version_text(arena, gpu->runtime_version)));
}

static void report_compiler(Arena *arena) {
  Compiler compiler;
  Error absence;
  if (compiler_find(arena, COMPILER_AUTO, &compiler, &absence))
    report("CUDA compiler", true,
           arena_printf(arena, "%s (%s) compiles your .cu files", compiler_name(arena, &compiler),
                        compiler.path));
  else
    report("CUDA compiler", false,
           arena_printf(arena, "%s.", text_capitalized(arena, absence.message)));
}

static void report_program(const char *subject, const char *path, const char *if_missing) {
  report(subject, path != NULL, path ? path : if_missing);
}

static void report_display(Arena *arena) {
  const char *display = environment_display(arena);
  report("display", display != NULL,
         display ? display : "The window needs one; list, run and export do not.");
}

static json_t *text_or_null(const char *text) {
  return text && *text ? json_of_text(text) : json_null();
}

static void print_json(Arena *arena) {
  const GpuInfo *gpu = device_gpu();
  Compiler compiler;
  bool has_compiler = compiler_find(arena, COMPILER_AUTO, &compiler, &(Error){0});
  JsonWriter writer = {.stream = stdout};
  json_writer_member(&writer, "version", json_string(UPSWEEP_VERSION));
  json_writer_member(&writer, "built_with_cuda", json_boolean(gpu->built_with_cuda));
  json_writer_member(&writer, "gpu", text_or_null(gpu->available ? gpu->name : NULL));
  json_writer_member(&writer, "compiler",
                     text_or_null(has_compiler ? compiler_name(arena, &compiler) : NULL));
  json_writer_member(&writer, "compiler_path", text_or_null(has_compiler ? compiler.path : NULL));
  json_writer_member(&writer, "ffmpeg", text_or_null(process_find(arena, "ffmpeg")));
  json_writer_member(&writer, "text_font", json_string("Inter"));
  json_writer_member(&writer, "code_font", json_string("JetBrains Mono"));
  json_writer_end(&writer);
}

static bool doctor(Invocation *invocation, Error *error) {
  (void)error;
  Arena *arena = invocation->arena;
  if (arguments_flag(invocation, "licences")) {
    for (const Resource *file = FONT_FILES; file->path; file++)
      if (text_ends_with(file->path, "-licence")) printf("%s\n", file->bytes);
    return true;
  }
  if (arguments_flag(invocation, "json")) {
    print_json(arena);
    return true;
  }
  printf("upsweep %s, built %s CUDA\n\n", UPSWEEP_VERSION,
         device_gpu()->built_with_cuda ? "with" : "without");
  report_gpu(arena);
  report_compiler(arena);
  report_program("ffmpeg", process_find(arena, "ffmpeg"),
                 "MP4 and GIF exports need it. Install ffmpeg.");
  report("fonts", true, "Inter and JetBrains Mono are built in; --licences prints their terms.");
  report_display(arena);
  return true;
}

const Command COMMAND_DOCTOR = {
    .name = "doctor",
    .summary = "Show what was found: GPU, compiler, fonts and ffmpeg",
    .places = IN_DOCTOR,
    .run = doctor,
};
