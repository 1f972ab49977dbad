// What the program asks of the page around it. ports/web/imports.js passes each on to
// ports/web/site.
#pragma once

#include <stdbool.h>
#include <stdint.h>

void page_choose_file(void);
void page_visit(const char *address);  // In another tab.
void page_copy(const char *text);
void page_download(const char *name, const void *bytes, int size);
// To UTF-8. Returns the size, or -1 if the text is damaged.
int page_decode(const char *encoding, const char *bytes, int size, char *text, int room);
// Makes a font at `path` that has the character as the browser draws it. False if it has none.
bool page_make_font(const char *path, uint32_t character, bool is_bold);

void page_resize(int width, int height);
void page_draw(const void *rgba, int x, int y, int width, int height);
void page_wish(const char *title, const char *cursor, bool full_screen);
