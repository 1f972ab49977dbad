#include "app/platform/web/description.h"

#include <jansson.h>
#include <stdlib.h>

#include "analysis/threads/thread_words.h"
#include "app/stage/threads/inspector.h"
#include "app/ui/layout.h"
#include "base/text.h"
#include "base/utf8.h"

enum { MOST_TEXTS = 4000 };

static json_t *string_of(Arena *arena, const char *text) {
  return text ? json_string(utf8_repaired(arena, text)) : json_null();
}

static json_t *rect_of(Rect rect, float scale) {
  return json_pack("[iiii]", (int)(rect.x * scale), (int)(rect.y * scale),
                   (int)(rect.width * scale), (int)(rect.height * scale));
}

static const char *caption_of(Arena *arena, const Stage *stage) {
  const Inspector *threads = stage->inspector;
  if (threads && threads->is_open && threads->history && threads->view)
    return thread_words_caption(arena, threads->view);
  int frame = stage->playback.frame;
  return arena_printf(arena, "%s. %s", runs_position(arena, stage->runs, frame),
                      runs_caption(arena, stage->runs, &stage->figure, frame));
}

static void describe_place(Arena *arena, const Shell *shell, json_t *description) {
  void *state;
  const Screen *screen = shell_screen(shell, &state);
  const Stage *stage = screen->stage ? screen->stage(state) : NULL;
  const RunSet *runs = stage ? stage->runs : NULL;
  const char *command = screen->command                     ? screen->command(state, arena)
                        : stage && stage_has_command(stage) ? stage_command(stage, arena)
                                                            : NULL;
  json_object_set_new(description, "screen", json_string(screen->name));
  json_object_set_new(description, "command", string_of(arena, command));
  json_object_set_new(description, "awaitsRun",
                      json_boolean(!command && stage && !runs && stage->running));
  if (!runs) return;
  json_object_set_new(description, "step", json_integer(stage->playback.frame));
  json_object_set_new(description, "savedRun", string_of(arena, runs->request.saved_path));
  json_object_set_new(description, "caption", string_of(arena, caption_of(arena, stage)));
}

static json_t *widgets_of(Arena *arena, const Ui *ui, float scale) {
  json_t *widgets = json_array();
  for (int i = 0; i < ui->pass.widgets.count; i++) {
    const Widget *widget = &ui->pass.widgets.items[i];
    json_array_append_new(
        widgets,
        json_pack("{so so si sb sb sb sb}", "name", string_of(arena, widget->name), "box",
                  rect_of(widget->bounds, scale), "depth", widget->depth, "takesTab",
                  widget->flags & TOUCH_TAB, "isButton", widget->flags & TOUCH_HAND, "takesText",
                  widget->flags & TOUCH_CLICK_FOCUS, "hasFocus", widget->id == ui->focus));
  }
  return widgets;
}

static json_t *chords_of(Arena *arena, const Ui *ui) {
  Text chords = {.arena = arena};
  for (int i = 0; i < ui->pass.actions.count; i++)
    if (ui->pass.actions.items[i]->keys)
      text_printf(&chords, " %s", ui->pass.actions.items[i]->keys);
  return string_of(arena, text_string(&chords));
}

// Texts that go on from each other are one. Those scrolled out of sight are there too.
static void add_texts(Arena *arena, json_t *texts, const Layer *layer, float scale) {
  const Shape *shapes = layer->scene->shapes.items;
  int count = layer->scene->shapes.count;
  for (int i = 0; i < count && json_array_size(texts) < MOST_TEXTS; i++) {
    if (shapes[i].kind != SHAPE_TEXT) continue;
    const Shape *first = &shapes[i];
    Text words = {.arena = arena};
    text_append(&words, first->text);
    for (int j = i + 1; j < count && (shapes[j].kind != SHAPE_TEXT || shapes[j].join); j++) {
      if (shapes[j].kind != SHAPE_TEXT) continue;
      text_printf(&words, "%s%s", shapes[j].join == JOIN_SAME_LINE ? "" : " ", shapes[j].text);
      i = j;
    }
    json_array_append_new(
        texts,
        json_pack("{so so si}", "text", string_of(arena, text_string(&words)), "box",
                  rect_of(canvas_place(layer, first->bounds), scale), "depth", layer->depth));
  }
}

const char *description_of(Arena *arena, const Shell *shell, bool with_texts) {
  const Ui *ui = shell_ui(shell);
  float scale = shell_canvas(shell)->scale;
  json_t *description =
      json_pack("{so so ss sb sb sb sf}", "widgets", widgets_of(arena, ui, scale), "notice",
                string_of(arena, ui->notice.text), "theme", ui->theme->dark ? "dark" : "light",
                "isPresenting", shell_wishes(shell).full_screen, "isHeld", ui->held != 0, "isBusy",
                job_running_count() > 0, "scale", scale);
  json_object_set_new(description, "chords", chords_of(arena, ui));
  if (with_texts) {
    json_t *texts = json_array();
    for (int i = 0; i < ui->pass.layers.count; i++)
      add_texts(arena, texts, &ui->pass.layers.items[i], scale);
    json_object_set_new(description, "texts", texts);
    describe_place(arena, shell, description);
  }
  char *dumped = json_dumps(description, JSON_COMPACT);
  const char *json = arena_strdup(arena, dumped);
  free(dumped);
  json_decref(description);
  return json;
}
