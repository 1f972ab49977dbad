#include "paint/platform/font_scan.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <string.h>

#include "base/platform/filesystem.h"

typedef struct {
  const char *path;
  FT_Face face;  // Opened when it is first tried.
  bool is_tried;
} Candidate;

static struct {
  Arena *arena;
  FT_Library library;
  ARRAY(Candidate) candidates;
} scan;

static void add(const char *folder, const char *name) {
  ARRAY_PUSH(scan.arena, scan.candidates,
             (Candidate){.path = arena_printf(scan.arena, "%s/%s", folder, name)});
}

SystemFont font_scan_find(const char *folder, const char *const *favourites, uint32_t character) {
  if (!scan.arena) {
    scan.arena = arena_new();
    NameArray names =
        FT_Init_FreeType(&scan.library) ? (NameArray){0} : folder_list(scan.arena, folder);
    for (; names.count && *favourites; favourites++) add(folder, *favourites);
    for (int i = 0; i < names.count; i++) add(folder, names.items[i]);
  }
  for (int i = 0; i < scan.candidates.count; i++) {
    Candidate *font = &scan.candidates.items[i];
    if (!font->is_tried && FT_New_Face(scan.library, font->path, 0, &font->face)) font->face = NULL;
    font->is_tried = true;
    if (font->face && FT_IS_SCALABLE(font->face) && FT_Get_Char_Index(font->face, character))
      return (SystemFont){font->path, 0};
  }
  return (SystemFont){0};
}

void font_scan_release(void) {
  if (scan.library) FT_Done_FreeType(scan.library);
  arena_free(scan.arena);
  memset(&scan, 0, sizeof scan);
}
