#include "app/ui/dropdown.h"

#include <stdio.h>
#include <string.h>

#include "app/ui/buttons.h"
#include "app/ui/overlays.h"
#include "base/integers.h"
#include "base/text.h"
#include "base/utf8.h"

enum {
  ROW_HEIGHT = 28,
  SEARCH_HEIGHT = 34,
  CHEVRON_WIDTH = 26,
  TICK_WIDTH = 28,
  MANY_CHOICES = 12
};

typedef struct {
  Choice choice;
  bool starts_group;
  float top;  // Of its own row, from the top of the list.
} ListRow;

// The choices that match what was typed.
typedef struct {
  ARRAY(ListRow) entries;
  float height;
} List;

static const char *label_of(const Choice *choice) {
  return choice->label ? choice->label : choice->value;
}

static const char *current_label(const Dropdown *dropdown) {
  if (dropdown->face) return dropdown->face;
  for (int i = 0; i < dropdown->count; i++)
    if (text_equal(dropdown->choices[i].value, dropdown->value))
      return label_of(&dropdown->choices[i]);
  return dropdown->value;
}

static TextStyle face_style(const Ui *ui, const Dropdown *dropdown) {
  return dropdown->heading ? text_style(FONT_BOLD, TEXT_HEADING, ui->theme->text, ALIGN_LEFT)
                           : ui_body(ui);
}

float ui_dropdown_width(const Ui *ui, const Dropdown *dropdown) {
  return 10 + ui_text_width(current_label(dropdown), face_style(ui, dropdown)) + CHEVRON_WIDTH;
}

static void add_entry(Ui *ui, List *list, Choice choice) {
  const char *last_group = list->entries.count ? ARRAY_LAST(list->entries).choice.group : NULL;
  bool starts_group = choice.group && !(last_group && text_equal(last_group, choice.group));
  if (starts_group) list->height += ROW_HEIGHT;
  ARRAY_PUSH(ui->arena, list->entries, (ListRow){choice, starts_group, list->height});
  list->height += ROW_HEIGHT;
}

static List list_choices(Ui *ui, const Dropdown *dropdown) {
  const char *typed = ui->popup.typed;
  bool as_typed = dropdown->open_ended && *typed;
  List list = {0};
  if (as_typed) add_entry(ui, &list, (Choice){.value = arena_strdup(ui->arena, typed)});
  for (const Choice *choice = dropdown->choices; choice < dropdown->choices + dropdown->count;
       choice++) {
    bool matches = text_search(choice->value, typed) || text_search(label_of(choice), typed) ||
                   (choice->other_names && text_search(choice->other_names, typed));
    if (matches && !(as_typed && text_equal(choice->value, typed))) add_entry(ui, &list, *choice);
  }
  return list;
}

static void open_list(Ui *ui, const Dropdown *dropdown) {
  ui->popup = (UiPopup){.owner = ui_id(dropdown->name), .reveal = true, .just_opened = true};
  for (int i = 0; i < dropdown->count; i++)
    if (text_equal(dropdown->choices[i].value, dropdown->value)) ui->popup.highlighted = i;
}

// Returns whether what was typed has changed.
static bool read_typing(Ui *ui) {
  UiPopup *popup = &ui->popup;
  size_t length = strlen(popup->typed);
  if (ui->input.kind == INPUT_TEXT) {
    if (length + strlen(ui->input.text) < sizeof popup->typed)
      snprintf(popup->typed + length, sizeof popup->typed - length, "%s", ui->input.text);
    ui_consume(ui);
  } else if (ui_key(ui, "Backspace")) {
    popup->typed[utf8_start(popup->typed, int_max(0, (int)length - 1))] = '\0';
  } else {
    return false;
  }
  return true;
}

// A choice that has been typed in full wins over earlier ones that only contain it.
static void highlight_best_match(UiPopup *popup, const List *list) {
  popup->highlighted = 0;
  popup->reveal = true;
  for (int i = 0; i < list->entries.count; i++)
    if (text_find_name(popup->typed, &list->entries.items[i].choice.value, 1) == 0)
      popup->highlighted = i;
}

// Returns whether the highlighted choice was taken.
static bool read_keys(Ui *ui, int count) {
  static const struct {
    const char *keys;
    int rows;
  } MOVES[] = {{"Down", 1},    {"Up", -1},   {"PageDown", 8},
               {"PageUp", -8}, {"End", 999}, {"Home", -999}};
  UiPopup *popup = &ui->popup;
  for (int i = 0; i < COUNT_OF(MOVES); i++)
    if (ui_key(ui, MOVES[i].keys)) {
      popup->highlighted += MOVES[i].rows;
      popup->reveal = true;
    }
  popup->highlighted = int_clamp(popup->highlighted, 0, count - 1);
  if (ui_key(ui, "Return")) return true;
  if (ui_key(ui, "Escape") || input_matches(&ui->input, "Tab Shift+Tab"))
    popup->owner = 0;
  else if (ui->input.kind == INPUT_KEY)
    ui_consume(ui);
  return false;
}

static float label_column_width(const Ui *ui, const Dropdown *dropdown) {
  float width = 0;
  for (int i = 0; i < dropdown->count; i++)
    width = fmaxf(width, ui_text_width(label_of(&dropdown->choices[i]), ui_body(ui)));
  return width;
}

static float card_width(const Ui *ui, const Dropdown *dropdown) {
  float details = 0;
  for (int i = 0; i < dropdown->count; i++)
    if (dropdown->choices[i].detail)
      details = fmaxf(details, 16 + ui_text_width(dropdown->choices[i].detail, ui_muted(ui)));
  return fminf(TICK_WIDTH + label_column_width(ui, dropdown) + details + 32, 860);
}

// Under the control, or over it when that has much more room.
static Rect place_card(const Ui *ui, Rect control, float width, float height) {
  Rect room = rect_inset(ui->bounds, 8, 12);
  float below = rect_bottom(room) - rect_bottom(control) - 4, above = control.y - 4 - room.y;
  bool drops = height <= below || below * 1.5F > above;
  height = fminf(height, drops ? below : above);
  float y = drops ? rect_bottom(control) + 4 : control.y - 4 - height;
  return layout_keep_inside((Rect){control.x, y, fmaxf(width, control.width), height}, room);
}

static void draw_search(Ui *ui, Rect area, const Dropdown *dropdown) {
  ui_fill(ui, (Rect){area.x, rect_bottom(area) - 4, area.width, 1}, ui->theme->border);
  Rect line = {area.x + 10, area.y, area.width - 14, area.height - 6};
  const char *hint = dropdown->open_ended ? "Type a value" : "Type to search";
  if (*ui->popup.typed)
    ui_text(ui, line, ui->popup.typed, ui_body(ui));
  else
    ui_text(ui, line, hint, ui_muted(ui));
}

static void draw_entry(Ui *ui, Rect row, const Dropdown *dropdown, const ListRow *entry,
                       float label_width) {
  const Choice *choice = &entry->choice;
  if (entry->starts_group)
    ui_text(ui, (Rect){row.x + 10, row.y - ROW_HEIGHT + 2, row.width - 10, ROW_HEIGHT},
            choice->group, text_style(FONT_BOLD, 12, ui->theme->text_muted, ALIGN_LEFT));
  Rect tick = layout_left(&row, TICK_WIDTH);
  if (text_equal(choice->value, dropdown->value))
    ui_icon(ui, ICON_CHECK, rect_center(tick), ui_role(ui, COLOR_ACCENT)->strong);
  ui_text(ui, row, label_of(choice), ui_body(ui));
  layout_left(&row, label_width + 16);
  if (choice->detail) ui_text(ui, row, choice->detail, ui_muted(ui));
}

// Returns whether the highlighted choice was clicked.
static bool show_entries(Ui *ui, Rect view, const Dropdown *dropdown, const List *list) {
  UiPopup *popup = &ui->popup;
  if (popup->reveal && list->entries.count) {
    float top = list->entries.items[popup->highlighted].top;
    popup->scroll =
        fmaxf(fminf(popup->scroll, top - ROW_HEIGHT), top + 2 * ROW_HEIGHT - view.height);
    if (popup->just_opened) popup->scroll = top - view.height / 2;
    popup->reveal = popup->just_opened = false;
  }
  ui_scroll(ui, "list scroll bar", view, list->height, &popup->scroll);
  if (list->height > view.height) layout_right(&view, 12);
  if (!list->entries.count) ui_text(ui, rect_inset(view, 10, 0), "Nothing matches", ui_muted(ui));
  float label_width = label_column_width(ui, dropdown);
  bool clicked = false;
  ui_clip(ui, view);
  for (int i = 0; i < list->entries.count; i++) {
    const ListRow *entry = &list->entries.items[i];
    Rect row = {view.x, view.y + entry->top - popup->scroll, view.width, ROW_HEIGHT};
    if (!rect_overlaps(rect_inset(row, 0, -ROW_HEIGHT), view)) continue;
    const char *name = arena_printf(ui->arena, "%s:%s", dropdown->name, entry->choice.value);
    Touch touch = ui_touch(ui, name, row, TOUCH_HAND);
    if (touch.hovered && !ui->keyboard_last) popup->highlighted = i;
    clicked |= touch.clicked;
    if (i == popup->highlighted) ui_box(ui, row, ui->theme->hover, NO_COLOR);
    draw_entry(ui, row, dropdown, entry, label_width);
  }
  ui_unclip(ui);
  return clicked;
}

static const char *show_list(Ui *ui, Rect control, const Dropdown *dropdown) {
  bool typed = read_typing(ui);
  List list = list_choices(ui, dropdown);
  if (typed) highlight_best_match(&ui->popup, &list);
  bool taken = read_keys(ui, list.entries.count);
  bool searchable = dropdown->open_ended || dropdown->count > MANY_CHOICES || *ui->popup.typed;
  float height = fmaxf(list.height, ROW_HEIGHT) + (searchable ? SEARCH_HEIGHT : 0) + 12;
  Rect card = place_card(ui, control, fmaxf(card_width(ui, dropdown), 140), height),
       clip = ui->clip;

  ui->clip = ui->bounds;
  Depth earlier = ui_card(ui, DEPTH_POPUP, card, ui->theme->surface, ui->theme->border_strong);
  if (ui_touch(ui, "outside the list", ui->bounds, 0).pressed) ui->popup.owner = 0;
  ui_touch(ui, "list", card, 0);
  Rect view = rect_inset(card, 6, 6);
  if (searchable) draw_search(ui, layout_top(&view, SEARCH_HEIGHT), dropdown);
  taken |= show_entries(ui, view, dropdown, &list);
  ui->clip = clip;
  ui_set_depth(ui, earlier);
  if (!taken || !list.entries.items) return NULL;
  ui->popup.owner = 0;
  return list.entries.items[ui->popup.highlighted].choice.value;
}

static void draw_face(Ui *ui, Touch touch, const Dropdown *dropdown, bool open) {
  const Theme *theme = ui->theme;
  Color fill = touch.hovered || open ? theme->hover : dropdown->heading ? NO_COLOR : theme->surface;
  Color outline = dropdown->heading ? NO_COLOR : theme->border_strong;
  if (dropdown->at_fault) outline = ui_role(ui, COLOR_FAULT)->strong;
  ui_box(ui, touch.bounds, fill, outline);
  ui_focus_ring(ui, touch, CORNER_RADIUS);
  Rect rest = touch.bounds;
  layout_left(&rest, 10);
  ui_icon(ui, ICON_DOWN, rect_center(layout_right(&rest, CHEVRON_WIDTH)), theme->text_muted);
  ui_text(ui, rest, current_label(dropdown), face_style(ui, dropdown));
}

const char *ui_dropdown(Ui *ui, Rect area, const Dropdown *dropdown) {
  Touch touch = ui_touch(ui, dropdown->name, area, TOUCH_TAB | TOUCH_HAND);
  bool open = ui->popup.owner == touch.id && !ui->inert;
  bool asked = ui_action(ui, dropdown->action) || touch.clicked ||
               (!open && touch.focused && ui_key(ui, "Return Space Down"));
  if (asked) {
    open_list(ui, dropdown);
    open = true;
  }
  ui_tip(ui, touch, NULL, dropdown->action);
  draw_face(ui, touch, dropdown, open);
  return open ? show_list(ui, area, dropdown) : NULL;
}

Dropdown ui_option_list(const Option *option, const char *value, const Action *action) {
  const char *unset = option->offers ? option->offers[0].value : "";
  return (Dropdown){option->name,        option->offers,
                    option->offer_count, value ? value : unset,
                    .action = action,    .open_ended = option->control.open_ended};
}
