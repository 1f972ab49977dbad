#include "compile/diagnostics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "trace/source.h"

enum { MOST_DIAGNOSTICS = 20, LONGEST_MESSAGE = 600 };

typedef struct {
  Arena *arena;
  const Sources *sources;
  CompilerKind compiler;
  NameArray rows;
  Compiled *compiled;
} Reading;

static NameArray split_rows(Arena *arena, const char *output) {
  NameArray rows = {0};
  char *rest = NULL;
  for (char *row = strtok_r(utf8_repaired(arena, output), "\n", &rest); row;
       row = strtok_r(NULL, "\n", &rest))
    ARRAY_PUSH(arena, rows, row);
  return rows;
}

static const char *after(const char *text, const char *part) {
  const char *found = strstr(text, part);
  return found ? found + strlen(part) : NULL;
}

static bool starts_with_any(const char *text, const char *const *prefixes) {
  while (*prefixes && !text_starts_with(text, *prefixes)) prefixes++;
  return *prefixes;
}

// The user's place in "NAME:12", "NAME(12)" or "at line 12 of NAME".
static SourceLine place_in(const Reading *reading, const char *row) {
  const char *end, *words = after(row, " at line ");
  int source = sources_find_copy(row, &end);
  if (source < 0 || source >= reading->sources->files.count) return (SourceLine){0};
  const char *number = *end == ':' || *end == '(' ? end + 1 : words;
  return (SourceLine){source, number ? (int)strtol(number, NULL, 10) : 0};
}

static const char *with_user_names(const Reading *reading, const char *message) {
  Text text = {.arena = reading->arena};
  const char *end;
  for (int source; (source = sources_find_copy(message, &end)) >= 0; message = end) {
    text_append_bytes(&text, message, (size_t)(strstr(message, COPY_PREFIX) - message));
    if (source < reading->sources->files.count)
      text_append(&text, reading->sources->files.items[source].file.path);
  }
  text_append(&text, message);
  if (text.length <= LONGEST_MESSAGE) return text_string(&text);
  int length = utf8_start(text.bytes, LONGEST_MESSAGE);
  return arena_printf(reading->arena, "%.*s...", length, text.bytes);
}

static void add(const Reading *reading, Diagnostic diagnostic) {
  Compiled *compiled = reading->compiled;
  diagnostic.message = with_user_names(reading, diagnostic.message);
  int of_its_kind = 0;
  for (int i = 0; i < compiled->diagnostics.count; i++) {
    const Diagnostic *old = &compiled->diagnostics.items[i];
    of_its_kind += old->kind == diagnostic.kind;
    if (old->line.source == diagnostic.line.source && old->line.line == diagnostic.line.line &&
        text_equal(old->message, diagnostic.message))
      return;
  }
  if (of_its_kind < MOST_DIAGNOSTICS) ARRAY_PUSH(reading->arena, compiled->diagnostics, diagnostic);
}

// What follows "PLACE: error: " or "PLACE: error #12-D: ", or NULL. Rows that quote code or
// continue a message begin with a blank.
static const char *message_of(const char *row, const char *severity) {
  if (*row == ' ') return NULL;
  for (const char *at = row; (at = text_search(at, severity)); at++) {
    const char *rest = at + strlen(severity);
    if (at > row && at[-1] != ' ') continue;
    const char *colon = strstr(row, ": ");
    if (colon && colon < at && at - colon > (int)strlen(": catastrophic ")) return NULL;
    if (text_starts_with(rest, ": ") || text_starts_with(rest, " #")) return after(rest, ": ");
  }
  return NULL;
}

static bool begins_diagnostic(const char *row) {
  return message_of(row, "error") || message_of(row, "warning");
}

// For an error in a header that is not the user's. nvcc and clang tell what led to it afterwards,
// and gcc tells it beforehand.
static SourceLine place_that_led(const Reading *reading, int row) {
  const char **rows = reading->rows.items;
  for (int i = row + 1; i < reading->rows.count && !begins_diagnostic(rows[i]); i++)
    if (place_in(reading, rows[i]).line &&
        (strstr(rows[i], "note: ") || strstr(rows[i], " at line ")))
      return place_in(reading, rows[i]);
  for (int i = row - 1; i >= 0 && !begins_diagnostic(rows[i]); i--)
    if (place_in(reading, rows[i]).line) return place_in(reading, rows[i]);
  return (SourceLine){0};
}

static const char *quoted_name(Arena *arena, const char *message) {
  const char *name = after(message, "'");
  return name ? arena_strndup(arena, name, strcspn(name, "'")) : "";
}

static const char *missing_header(Arena *arena, const char *message) {
  const char *end = strstr(message, ": No such file or directory");
  if (end) return arena_strndup(arena, message, (size_t)(end - message));
  return strstr(message, "' file not found") ? quoted_name(arena, message) : NULL;
}

static const char *const TOOLKIT_HEADERS[] = {
    "thrust/", "cub/",     "cuda/",    "cuda_", "cooperative_", "cublas",    "curand",
    "cufft",   "cusparse", "cusolver", "mma.h", "nvtx",         "cuComplex", NULL};

// Where the Toolkit's headers are on the system's path, clang finds them and fails inside.
static const char *toolkit_header_on(const Reading *reading, SourceLine line) {
  if (reading->compiler != COMPILER_CLANG || !line.line) return NULL;
  const char *text = source_line_text(
      reading->arena, reading->sources->files.items[line.source].file.text, line.line);
  const char *name = *text == '#' ? strpbrk(text, "<\"") : NULL;
  if (!name || !starts_with_any(name + 1, TOOLKIT_HEADERS)) return NULL;
  return arena_strndup(reading->arena, name + 1, strcspn(name + 1, ">\""));
}

static void explain_header(const Reading *reading, const char *name, Diagnostic *diagnostic) {
  Arena *arena = reading->arena;
  const char *text = reading->sources->files.items[diagnostic->line.source].file.text;
  bool is_quoted = strstr(text, arena_printf(arena, "\"%s\"", name));
  bool needs_nvcc = reading->compiler == COMPILER_CLANG && starts_with_any(name, TOOLKIT_HEADERS) &&
                    !(is_quoted && text_starts_with(name, "cuda_"));
  if (needs_nvcc || !is_quoted) diagnostic->kind = DIAGNOSTIC_UNSUPPORTED;
  diagnostic->message = arena_printf(
      arena, "%s %s", name,
      needs_nvcc  ? "needs nvcc, from the CUDA Toolkit; with clang, upsweep has no such header"
      : is_quoted ? "was not found; put it beside this file, or name its folder with -I"
                  : "is not a header that upsweep has; if it is yours, name its folder with -I");
}

// Whether clang's complaint is of a name that NVIDIA's headers may have, though ours do not.
static bool may_be_nvidias(const char *message, const char *name) {
  static const char *const prefixes[] = {"cuda", "cublas", "CUBLAS_", "CU", "tex", "surf", NULL};
  static const char *const complaints[] = {"use of undeclared identifier", "unknown type name",
                                           "no template named", NULL};
  if (strstr(message, "did you mean") || text_is_among(name, "text surface texture")) return false;
  if (text_starts_with(message, "no ") && strstr(message, "cooperative_groups")) return true;
  if (!starts_with_any(message, complaints)) return false;
  if (text_starts_with(name, "__"))  // These went with compute capability 7.0.
    return !text_is_among(name, "__shfl __shfl_up __shfl_down __shfl_xor __any __all __ballot");
  for (const char *const *prefix = prefixes; *prefix; prefix++)
    if (text_starts_with(name, *prefix) && name[strlen(*prefix)] &&
        !islower((unsigned char)name[strlen(*prefix)]))
      return true;
  return false;
}

static bool was_removed(Arena *arena, const char *message) {
  const char *name = after(message, "has no member \"");
  if (!name) name = strstr(message, "is undefined") ? after(message, "identifier \"") : NULL;
  return name && text_is_among(arena_strndup(arena, name, strcspn(name, "\"")),
                               "cudaThreadSynchronize cudaThreadExit clockRate memoryClockRate "
                               "deviceOverlap kernelExecTimeoutEnabled computeMode");
}

static bool launches_from_device(const char *message) {
  return (strstr(message, "reference to __global__ function") && !strstr(message, "__host__")) ||
         strstr(message, "kernel launch from __device__ or __global__ functions") ||
         strstr(message, "requires separate compilation mode");
}

// Slides and web pages put these in the place of plain characters, and they look the same.
static const char *pasted_character(const Reading *reading, SourceLine line) {
  static const char *const LOOKALIKES[][3] = {
      {"\u00A0", "a no-break space", "type a plain space in its place"},
      {"\u3000", "a wide space", "type a plain space in its place"},
      {"\u200B", "a space with no width", "type the line again"},
      {"“", "curly quotes", "type \" in their place"},
      {"‘", "curly quotes", "type ' in their place"},
      {"–", "a dash", "type - in its place"},
      {"−", "a typeset minus", "type - in its place"},
      {"；", "a wide semicolon", "type ; in its place"}};
  if (!line.line) return NULL;
  const char *at = reading->sources->files.items[line.source].file.text;
  for (int number = 1; at && number < line.line; number++)
    if ((at = strchr(at, '\n'))) at++;
  for (bool is_quoted = false; at && *at && *at != '\n'; at++) {
    is_quoted ^= *at == '"';
    if (is_quoted) continue;
    if (text_starts_with(at, "//") || text_starts_with(at, "/*")) break;
    for (int i = 0; i < COUNT_OF(LOOKALIKES); i++)
      if (text_starts_with(at, LOOKALIKES[i][0]))
        return arena_printf(reading->arena, "this line has %s, as pasted code often does; %s",
                            LOOKALIKES[i][1], LOOKALIKES[i][2]);
  }
  return NULL;
}

static void classify(const Reading *reading, Diagnostic *diagnostic) {
  Arena *arena = reading->arena;
  const char *message = diagnostic->message, *header = missing_header(arena, message);
  const char *name = quoted_name(arena, message);
  if (!header) header = toolkit_header_on(reading, diagnostic->line);
  const char *pasted = pasted_character(reading, diagnostic->line);
  if (pasted) {
    diagnostic->message = pasted;
  } else if (header) {
    explain_header(reading, header, diagnostic);
  } else if (launches_from_device(message)) {
    diagnostic->kind = DIAGNOSTIC_UNSUPPORTED;
    diagnostic->message = "a launch from inside a kernel (dynamic parallelism) is not supported";
  } else if (reading->compiler == COMPILER_NVCC && was_removed(arena, message)) {
    diagnostic->message =
        arena_printf(arena, "%s; CUDA 13 removed it, but --compiler clang still takes it", message);
  } else if (reading->compiler == COMPILER_CLANG && may_be_nvidias(message, name)) {
    diagnostic->kind = DIAGNOSTIC_UNSUPPORTED;
    diagnostic->message = arena_printf(
        arena, "%s is not declared; if it is CUDA's, upsweep does not have it under clang", name);
  }
}

static const char *without_flag(Arena *arena, const char *message) {
  const char *flag = strstr(message, " [-");
  return flag ? arena_strndup(arena, message, (size_t)(flag - message)) : message;
}

static void read_error(const Reading *reading, int row, const char *message) {
  const char **rows = reading->rows.items;
  Diagnostic diagnostic = {DIAGNOSTIC_ERROR, place_in(reading, rows[row]),
                           without_flag(reading->arena, message)};
  if (!diagnostic.line.line) diagnostic.line = place_that_led(reading, row);
  if (text_starts_with(message, "error in backend"))
    diagnostic.kind = DIAGNOSTIC_UNSUPPORTED;
  else if (!diagnostic.line.line && !strstr(rows[row], ADDED_LINES_NAME))
    return;
  for (int i = row + 1; i < reading->rows.count && !begins_diagnostic(rows[i]); i++) {
    const char *detail = after(rows[i], "note: candidate function not viable: ");
    if (detail && !text_starts_with(detail, "call to __")) detail = NULL;
    if (!detail) detail = strstr(rows[i], "argument types are: ");
    if (!detail) continue;
    diagnostic.message = arena_printf(reading->arena, "%s; %s", diagnostic.message, detail);
    break;
  }
  classify(reading, &diagnostic);
  add(reading, diagnostic);
}

void diagnostics_read_compiler(Arena *arena, const Sources *sources, CompilerKind compiler,
                               const char *output, Compiled *compiled) {
  Reading reading = {arena, sources, compiler, split_rows(arena, output), compiled};
  for (int i = 0; i < reading.rows.count; i++) {
    const char *row = reading.rows.items[i];
    const char *error = message_of(row, "error"), *warning = message_of(row, "warning");
    SourceLine line = place_in(&reading, row);
    if (error)
      read_error(&reading, i, error);
    else if (warning && line.line &&
             (strstr(row, "[-Wuninitialized]") || strstr(warning, "used before its value is set")))
      add(&reading, (Diagnostic){DIAGNOSTIC_UNSET, line, without_flag(arena, warning)});
  }
}

// `symbol` is "cublasSaxpy_v2" or, from C++, "solve(int, float*)".
static Diagnostic explain_undefined(const Reading *reading, const char *symbol, SourceLine line) {
  static const char *const nvidias[] = {"cu", "__cuda", "nv", "npp", "nccl", NULL};
  Arena *arena = reading->arena;
  char *name = arena_strndup(arena, symbol, strcspn(symbol, "("));
  bool is_c = !strpbrk(symbol, "( :");
  if (text_ends_with(name, "_v2")) name[strlen(name) - strlen("_v2")] = '\0';
  if (!line.line) line = sources_find_word(arena, reading->sources, name);
  if (is_c && starts_with_any(name, nvidias))
    return (Diagnostic){DIAGNOSTIC_UNSUPPORTED, line,
                        arena_printf(arena, "%s is not supported", name)};
  return (Diagnostic){
      is_c ? DIAGNOSTIC_UNSUPPORTED : DIAGNOSTIC_ERROR, line,
      arena_printf(arena, "nothing defines %s; if another of your files does, give that file too%s",
                   symbol, is_c ? ", but other libraries are not supported" : "")};
}

void diagnostics_read_linker(Arena *arena, const Sources *sources, const char *output,
                             Compiled *compiled) {
  Reading reading = {arena, sources, COMPILER_AUTO, split_rows(arena, output), compiled};
  for (int i = 0; i < reading.rows.count; i++) {
    const char *row = reading.rows.items[i];
    const char *undefined = after(row, "undefined reference to `");
    const char *twice = after(row, "multiple definition of `");
    // As LLVM's linker has them.
    if (!undefined) undefined = after(row, "undefined symbol: ");
    if (!twice) twice = after(row, "duplicate symbol: ");
    const char *name = twice ? twice : undefined;
    if (!name) continue;
    SourceLine line = place_in(&reading, arena_strndup(arena, row, (size_t)(name - row)));
    const char *next =
        i + 1 < reading.rows.count ? after(reading.rows.items[i + 1], ">>> referenced by ") : NULL;
    if (next) line = place_in(&reading, next);
    name = arena_strndup(arena, name, strcspn(name, "'"));
    if (!twice)
      add(&reading, explain_undefined(&reading, name, line));
    else if (!strstr(name, "__device_stub__") || !compiled->diagnostics.count)
      add(&reading,
          (Diagnostic){DIAGNOSTIC_ERROR, line, arena_printf(arena, "two files define %s", name)});
  }
}

bool diagnostics_fail(Arena *arena, const char *output, Compiled *compiled, Error *error) {
  Diagnostic *diagnostics = compiled->diagnostics.items;
  int kept = 0;
  for (int i = 0; i < compiled->diagnostics.count; i++)
    if (diagnostics[i].kind != DIAGNOSTIC_UNSET) diagnostics[kept++] = diagnostics[i];
  compiled->diagnostics.count = kept;
  if (!kept) {
    NameArray rows = split_rows(arena, output);
    int row = 0;
    while (row < rows.count - 1 && !message_of(rows.items[row], "error")) row++;
    return error_set(error, ERROR_MACHINE, "%s failed, though not at any line of the program: %s",
                     compiled->compiler, rows.count ? rows.items[row] : "it did not say why");
  }
  SourceLine line = diagnostics->line;
  const char *path = compiled->sources.items[line.source].file.path;
  error_set(error, ERROR_INPUT, "%s", diagnostics->message);
  error_at_line(error, line.line, 0);
  return error_in_file(error, path);
}
