// What the program asks of the page around it. ports/web/imports.js passes each on to
// ports/web/site.
#pragma once

#include <stdbool.h>
#include <stdint.h>

void page_choose_file(void);
void page_copy(const char *text);
void page_download(const char *name, const void *bytes, int size);
// Makes a font at `path` that has the character as the browser draws it. False if it has none.
bool page_make_font(const char *path, uint32_t character, bool is_bold);

void page_resize(int width, int height);
void page_draw(const void *rgba, int x, int y, int width, int height);
void page_wish(const char *title, const char *cursor, bool full_screen);
