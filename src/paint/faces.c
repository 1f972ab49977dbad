#include "paint/faces.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "paint/platform/system_fonts.h"
#include "paint/shifted_font.h"

typedef struct {
  SystemFont file;  // With no path for a built-in one.
  Face *face;       // NULL if the file cannot be read.
} OpenedFile;

static struct {
  Arena *arena;
  FT_Library library;
  const Face *built_in[FONT_COUNT];
  ARRAY(OpenedFile) files;
} opened;

const Resource *fonts_file(Font font) {
  static const char *const PATHS[FONT_COUNT] = {[FONT_REGULAR] = "fonts/Inter-Regular",
                                                [FONT_MEDIUM] = "fonts/Inter-Medium",
                                                [FONT_BOLD] = "fonts/Inter-Bold",
                                                [FONT_ITALIC] = "fonts/Inter-Italic",
                                                [FONT_MONO] = "fonts/JetBrainsMono-Regular"};
  const Resource *file = FONT_FILES;
  while (!text_equal(file->path, PATHS[font])) file++;
  return file;
}

// At a pixel to each of the font's own units, shaping rounds nothing.
static bool set_size(FT_Face face) {
  return !(FT_IS_SCALABLE(face) ? FT_Set_Pixel_Sizes(face, face->units_per_EM, 0)
                                : FT_Select_Size(face, 0));
}

static Face *open_face(FT_Open_Args source, SystemFont file) {
  Face *face = ARENA_NEW(opened.arena, Face);
  if (FT_Open_Face(opened.library, &source, file.index, &face->shaped) ||
      FT_Open_Face(opened.library, &source, file.index, &face->drawn) || !set_size(face->shaped)) {
    face = NULL;
  } else {
    bool pictures = FT_HAS_COLOR(face->drawn) || !FT_IS_SCALABLE(face->drawn);
    face->unit = 1.0F / 64 / (float)face->shaped->size->metrics.x_ppem;
    face->cairo =
        cairo_ft_font_face_create_for_ft_face(face->drawn, pictures ? 0 : FT_LOAD_NO_BITMAP);
    face->shifted = pictures ? NULL : shifted_font_new(face->cairo);
    face->blank = FT_Get_Char_Index(face->shaped, U'\u200B');
  }
  ARRAY_PUSH(opened.arena, opened.files, (OpenedFile){file, face});
  return face;
}

// A copy whose tables of kerning and ligatures are renamed, and so unused. Asking libraqm 0.7 to
// turn those features off leaks memory for every line.
static const FT_Byte *without_layout_tables(const Resource *file) {
  enum { TABLE_COUNT_AT = 5, FIRST_RECORD = 12, RECORD_SIZE = 16 };
  FT_Byte *copy = arena_copy(opened.arena, file->bytes, file->size);
  for (int i = 0; i < copy[TABLE_COUNT_AT]; i++) {
    FT_Byte *tag = copy + FIRST_RECORD + i * RECORD_SIZE;
    if (memcmp(tag, "GPOS", 4) == 0 || memcmp(tag, "GSUB", 4) == 0) tag[3]++;
  }
  return copy;
}

const Face *faces_built_in(Font font) {
  if (opened.built_in[font]) return opened.built_in[font];
  if (!opened.arena) {
    opened.arena = arena_new();
    FT_Init_FreeType(&opened.library);
  }
  const Resource *file = fonts_file(font);
  FT_Open_Args source = {FT_OPEN_MEMORY, .memory_base = without_layout_tables(file),
                         .memory_size = (FT_Long)file->size};
  opened.built_in[font] = open_face(source, (SystemFont){0});
  assert(opened.built_in[font]);
  return opened.built_in[font];
}

static const Face *system_face(SystemFont file) {
  for (int i = 0; i < opened.files.count; i++) {
    SystemFont known = opened.files.items[i].file;
    if (known.path && known.index == file.index && text_equal(known.path, file.path))
      return opened.files.items[i].face;
  }
  return open_face((FT_Open_Args){FT_OPEN_PATHNAME, .pathname = (char *)file.path}, file);
}

const Face *faces_fallback(Font font, uint32_t character) {
  assert(opened.built_in[font]);
  SystemFont file = system_fonts_find(font, character);
  const Face *face = file.path ? system_face(file) : NULL;
  if (face && face_has(face, character)) return face;
  face = faces_built_in(font == FONT_MONO ? FONT_REGULAR : FONT_MONO);
  return face_has(face, character) ? face : NULL;
}

void faces_release(void) {
  for (int i = 0; i < opened.files.count; i++) {
    const Face *face = opened.files.items[i].face;
    if (!face) continue;
    cairo_font_face_destroy(face->shifted);
    cairo_font_face_destroy(face->cairo);
  }
  cairo_debug_reset_static_data();
  if (opened.arena) FT_Done_FreeType(opened.library);
  arena_free(opened.arena);
  memset(&opened, 0, sizeof opened);
  system_fonts_release();
}
