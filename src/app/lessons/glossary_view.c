// Every term of the course, to look through or to search. It lies over the page, which stays open.
#include "app/lessons/lessons_screen.h"
#include "app/ui/buttons.h"
#include "app/ui/text_field.h"
#include "base/integers.h"
#include "base/text.h"
#include "figure/paragraph.h"

enum { MOST_COLUMNS = 3, NARROWEST = 340, GAP = 36, SCROLL_STEP = 80, FIELD_WIDTH = 260 };
static const char SEARCH[] = "glossary search";

const Action SHOW_GLOSSARY = {"The glossary", "Shift+G", "Lessons"};

void glossary_view_open(LessonsScreen *screen) {
  screen->glossary_open = screen->glossary_is_new = true;
  screen->glossary_scroll = 0;
  text_edit_set(&screen->search, "");
}

// Returns the height used. `*chosen` becomes the term if its lesson is asked for.
static float build_term(Ui *ui, Rect area, const Term *term, float size, const Term **chosen) {
  float top = area.y;
  Rect row = layout_top(&area, roundf(1.6F * size));
  TextStyle link = text_style(FONT_MEDIUM, size - 2, ui_role(ui, COLOR_ACCENT)->text, ALIGN_LEFT);
  if (term->lesson) {
    const char *words = arena_printf(ui->arena, "Lesson %d", term->lesson->number);
    Touch touch = ui_touch(ui, arena_printf(ui->arena, "taught:%s", term->name),
                           layout_right(&row, ui_text_width(words, link)), TOUCH_HAND);
    ui_text(ui, touch.bounds, words, link);
    if (touch.clicked) *chosen = term;
  }
  Font font = term->forms.items[0].font == FONT_MONO ? FONT_MONO : FONT_BOLD;
  ui_text(ui, row, term->name, text_style(font, size + 1, ui->theme->text, ALIGN_LEFT));
  area.y += paragraph_draw(ui->scene, area, term->meaning,
                           text_style(FONT_REGULAR, size, ui->theme->text, ALIGN_LEFT));
  if (*term->also)
    area.y += paragraph_draw(ui->scene, area, arena_printf(ui->arena, "Also: %s", term->also),
                             text_style(FONT_REGULAR, size - 1, ui->theme->text_muted, ALIGN_LEFT));
  return roundf(area.y - top + size);
}

// 0 for a name, 1 for a word of the meaning, and 2 for neither.
static int rank_of(const Term *term, const char *wanted) {
  bool named = !*wanted;
  for (int i = 0; i < term->forms.count; i++)
    named |= text_search(term->forms.items[i].text, wanted) != NULL;
  return named ? 0 : text_search(term->meaning, wanted) ? 1 : 2;
}

// Returns the term whose lesson is wanted, or NULL.
static const Term *build_terms(Ui *ui, Rect view, LessonsScreen *screen, bool takes_first) {
  const char *wanted = text_edit_text(&screen->search);
  int columns = int_clamp((int)(view.width / NARROWEST), 1, MOST_COLUMNS), shown = 0;
  float pitch = floorf((view.width + GAP) / (float)columns);
  float size = roundf(0.9F * lessons_text_size(screen, ui));
  float top = view.y - screen->glossary_scroll, y = top, bottom = top;
  const Term *chosen = NULL;
  ui_clip(ui, view);
  for (int rank = 0; rank < 2; rank++)
    for (int i = 0; i < screen->glossary.count; i++) {
      const Term *term = &screen->glossary.items[i];
      if (rank_of(term, wanted) != rank) continue;
      if (takes_first && *wanted && !shown && term->lesson) chosen = term;
      if (shown % columns == 0) y = bottom;
      Rect place = {view.x + pitch * (float)(shown++ % columns), y, pitch - GAP, view.height};
      bottom = fmaxf(bottom, y + build_term(ui, place, term, size, &chosen));
    }
  ui_unclip(ui);
  if (!shown) ui_text(ui, (Rect){view.x, view.y, view.width, 40}, "No term has that.", ui_body(ui));
  ui_scroll(ui, "glossary scroll", rect_inset(view, -16, 0), bottom - top,
            &screen->glossary_scroll);
  return chosen;
}

void glossary_view_build(Ui *ui, Rect area, LessonsScreen *screen) {
  static const Action CLOSE = {"Close the glossary", "Escape", "Lessons"};
  static const Action FIND = {"Search the glossary", "Ctrl+F", "Lessons"};
  static const Action DOWN = {"Scroll", "Down PageDown", "Lessons"},
                      UP = {"Scroll up", "Up PageUp", NULL};
  Rect page = layout_center(area, fminf(area.width - 48, 1240), area.height - 24);
  Rect row = layout_top(&page, 56);
  if (screen->glossary_is_new) ui_focus(ui, SEARCH);
  screen->glossary_is_new = false;
  bool typing = ui_has_focus(ui, SEARCH);
  bool close = typing && ui_key(ui, CLOSE.keys);
  int moves = typing ? ui_key(ui, DOWN.keys) - ui_key(ui, UP.keys) : 0;
  moves += ui_action(ui, &DOWN) - ui_action(ui, &UP);
  screen->glossary_scroll = fmaxf(0, screen->glossary_scroll + SCROLL_STEP * (float)moves);
  close |= ui_button_right(ui, &row, (Button){.label = "Close", .action = &CLOSE});
  TextFieldResult result = ui_text_field(
      ui, layout_center(layout_right(&row, FIELD_WIDTH), FIELD_WIDTH, CONTROL_HEIGHT),
      (TextField){.name = SEARCH, .placeholder = "Search", .action = &FIND}, &screen->search);
  if (result.changed) screen->glossary_scroll = 0;
  ui_text(ui, row, "Glossary", text_style(FONT_BOLD, 24, ui->theme->text, ALIGN_LEFT));
  layout_top(&page, 8);
  const Term *chosen = build_terms(ui, page, screen, result.entered);
  if (!close && !chosen) return;
  screen->glossary_open = false;
  ui_focus(ui, NULL);
  if (chosen) lessons_open_lesson(screen, chosen->lesson, chosen->page);
}
