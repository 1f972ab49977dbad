#include "marking/sandbox.h"

#include "base/file.h"
#include "base/platform/environment.h"
#include "base/text.h"
#include "compile/compiler.h"

#define SUBMISSION_FOLDER "/submission"
#define WAY_OUT "To go without, which lets a submission read your files, add --unconfined"

enum { MOST_MAP_BYTES = 16 << 20, TRIAL_SECONDS = 60 };

typedef struct {
  Arena *arena;
  NameArray words, shown;
} SandboxCommand;

static void add_words(Arena *arena, NameArray *words, const char *const *added) {
  for (; *added; added++) ARRAY_PUSH(arena, *words, *added);
}

#define ADD(arena, words, ...) add_words(arena, words, (const char *const[]){__VA_ARGS__, NULL})

static bool is_shown(const SandboxCommand *command, const char *path) {
  for (int i = 0; i < command->shown.count; i++) {
    const char *folder = command->shown.items[i];
    if (text_starts_with(path, folder) && strchr("/", path[strlen(folder)])) return true;
  }
  return false;
}

static void show(SandboxCommand *command, const char *path) {
  if (!*path || is_shown(command, path)) return;
  ADD(command->arena, &command->words, "--ro-bind-try", path, path);
  ARRAY_PUSH(command->arena, command->shown, path);
}

static void hide(SandboxCommand *command, const char *given) {
  const char *path = given ? path_absolute(command->arena, given) : NULL;
  if (!path || !is_shown(command, path)) return;
  if (path_kind(path) == PATH_FOLDER)
    ADD(command->arena, &command->words, "--tmpfs", path);
  else
    ADD(command->arena, &command->words, "--ro-bind", "/dev/null", path);
}

// Without its last slash, so the root's is "".
static const char *folder_of(Arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  return arena_strndup(arena, path, slash ? (size_t)(slash - path) : 0);
}

// A package may carry its own libraries. The loader finds them by links in the same folder.
static void show_own_libraries(SandboxCommand *command) {
  FileContents maps;
  if (!file_read(command->arena, "/proc/self/maps", MOST_MAP_BYTES, &maps, &(Error){0})) return;
  for (const char *at = maps.bytes; (at = strchr(at, '/'));) {
    const char *path = arena_strndup(command->arena, at, strcspn(at, "\n"));
    if (strstr(file_base_name(path), ".so")) show(command, folder_of(command->arena, path));
    at += strlen(path);
  }
}

// Returns the folder that holds the program.
static const char *show_toolkit(SandboxCommand *command, const char *program) {
  const char *real = path_absolute(command->arena, program);
  const char *folder = folder_of(command->arena, real ? real : program);
  const char *toolkit = folder_of(command->arena, folder);
  const char *home = environment_home() ? path_absolute(command->arena, environment_home()) : NULL;
  show(command, home && text_equal(toolkit, home) ? folder : toolkit);
  return folder;
}

static NameArray confining_words(Arena *arena, const Compiler *compiler, const char *upsweep,
                                 NameArray secrets) {
  static const char *const SYSTEM[] = {
      "/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
  SandboxCommand command = {.arena = arena};
  ADD(arena, &command.words, "bwrap", "--unshare-all", "--die-with-parent", "--new-session",
      "--cap-drop", "ALL", "--clearenv", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp");
  for (int i = 0; i < COUNT_OF(SYSTEM); i++) show(&command, SYSTEM[i]);
  const char *compilers = show_toolkit(&command, compiler->path);
  const char *linkers = show_toolkit(&command, compiler->linker);
  show_own_libraries(&command);
  hide(&command, environment_home());
  // A toolkit in ~/.local has upsweep's own files beside it.
  for (Storage storage = STORAGE_STATE; storage <= STORAGE_CACHE; storage++)
    hide(&command, storage_path(arena, storage, ""));
  for (int i = 0; i < secrets.count; i++) hide(&command, secrets.items[i]);
  ADD(arena, &command.words, "--ro-bind", upsweep, upsweep, "--setenv", "HOME", "/tmp/home",
      "--setenv", "PATH", arena_printf(arena, "%s:%s:/usr/bin:/bin", compilers, linkers));
  const char *libraries = environment_variable("LD_LIBRARY_PATH");
  if (libraries) ADD(arena, &command.words, "--setenv", "LD_LIBRARY_PATH", libraries);
  return command.words;
}

static bool try_sandbox(Arena *arena, const RunnerOptions *runner, Error *error) {
  if (!process_find(arena, "bwrap"))
    return error_set(error, ERROR_MACHINE,
                     "marking confines the submissions with bubblewrap, which was not found; "
                     "install it, as with sudo apt install bubblewrap. " WAY_OUT);
  NameArray words = {0};
  for (int i = 0; i < runner->wrapper.count; i++)
    ARRAY_PUSH(arena, words, runner->wrapper.items[i]);
  ADD(arena, &words, "--", runner->upsweep, "--version");
  ARRAY_PUSH(arena, words, NULL);
  ProcessResult result;
  if (!process_run(arena, (ProcessOptions){.arguments = words.items, .seconds = TRIAL_SECONDS},
                   &result, error))
    return false;
  const char *said = text_string(&result.errors);
  return result.exit_status == 0 ||
         error_set(error, ERROR_MACHINE,
                   "bubblewrap cannot confine the submissions here (%.*s). " WAY_OUT,
                   (int)strcspn(said, "\n"), said);
}

bool sandbox_open(Arena *arena, const RunnerOptions *runner, bool confines, NameArray secrets,
                  Sandbox *sandbox, Error *error) {
  *sandbox = (Sandbox){.runner = *runner};
  Compiler compiler;
  if (!compiler_find(arena, runner->compiler, &compiler, error)) return false;
  sandbox->runner.compiler = compiler.kind;
  sandbox->runner.upsweep =
      path_absolute(arena, runner->upsweep ? runner->upsweep : PROCESS_THIS_PROGRAM);
  if (!sandbox->runner.upsweep)
    return error_set(error, ERROR_MACHINE, "upsweep's own file cannot be found");
  if (confines) {
    sandbox->runner.wrapper = confining_words(arena, &compiler, sandbox->runner.upsweep, secrets);
    return try_sandbox(arena, &sandbox->runner, error);
  }
  sandbox->scratch = folder_make_temporary(arena, "upsweep-mark", error);
  if (!sandbox->scratch) return false;
  ADD(arena, &sandbox->runner.wrapper, "env", arena_printf(arena, "TMPDIR=%s", sandbox->scratch),
      arena_printf(arena, "XDG_CACHE_HOME=%s", sandbox->scratch));
  return true;
}

void sandbox_close(const Sandbox *sandbox) {
  if (sandbox->scratch) folder_remove(sandbox->scratch);
}

RunnerOptions sandbox_runner(Arena *arena, const Sandbox *sandbox, const Submission *submission) {
  RunnerOptions runner = sandbox->runner;
  if (sandbox->scratch) {
    runner.folder = submission->is_folder ? submission->root : file_folder(arena, submission->root);
    return runner;
  }
  runner.wrapper = (NameArray){0};
  for (int i = 0; i < sandbox->runner.wrapper.count; i++)
    ARRAY_PUSH(arena, runner.wrapper, sandbox->runner.wrapper.items[i]);
  const char *place = submission->is_folder
                          ? SUBMISSION_FOLDER
                          : arena_printf(arena, SUBMISSION_FOLDER "/%s", submission->file);
  ADD(arena, &runner.wrapper, "--ro-bind", submission->root, place, "--remount-ro", "/", "--chdir",
      SUBMISSION_FOLDER, "--");
  return runner;
}
