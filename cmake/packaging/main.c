// Run by the build as `upsweep_describe TEMPLATES OUTPUT`, two folders. It writes the icon, and
// each template with the program's tables in place of its line "@TABLES@".
#include <string.h>

#include "app/app.h"
#include "base/file.h"
#include "export/svg.h"
#include "tables.h"

static const char MARK[] = "@TABLES@\n";

static bool write_text(const char *folder, const char *name, const Text *text, Error *error) {
  return file_write(arena_printf(text->arena, "%s/%s", folder, name), text->bytes,
                    (size_t)text->length, error);
}

static bool fill_template(Arena *arena, char *const *folders, const char *name,
                          bool (*append_tables)(Text *, Error *), Error *error) {
  FileContents template;
  if (!file_read(arena, arena_printf(arena, "%s/%s.in", folders[0], name), 1 << 20, &template,
                 error))
    return false;
  const char *mark = strstr(template.bytes, MARK);
  if (!mark) return error_set(error, ERROR_INPUT, "%s.in has no place for the tables", name);
  Text text = {.arena = arena};
  text_append_bytes(&text, template.bytes, (size_t)(mark - template.bytes));
  if (!append_tables(&text, error)) return false;
  text_append(&text, mark + strlen(MARK));
  return write_text(folders[1], name, &text, error);
}

static bool write_icon(Arena *arena, const char *folder, Error *error) {
  Text svg = {.arena = arena};
  svg_append(&svg, app_icon(arena), (SvgOptions){.width = 256, .height = 256});
  return write_text(folder, "upsweep.svg", &svg, error);
}

int main(int count, char **arguments) {
  if (count != 3) return ERROR_INPUT;
  Arena *arena = arena_new();
  Error error = {0};
  bool written =
      fill_template(arena, arguments + 1, "upsweep.1", tables_for_manual, &error) &&
      fill_template(arena, arguments + 1, "upsweep.bash", tables_for_completion, &error) &&
      write_icon(arena, arguments[2], &error);
  if (!written) fprintf(stderr, "%s\n", error.message);
  arena_free(arena);
  return !written;
}
