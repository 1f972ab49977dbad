#include "app/platform/events.h"

#include "base/text.h"

static Input with_modifiers(Input input, int modifiers) {
  input.ctrl = modifiers & (KMOD_CTRL | KMOD_GUI);
  input.shift = modifiers & KMOD_SHIFT;
  input.alt = modifiers & KMOD_LALT;  // The right one types characters on many layouts.
  return input;
}

static Input key_input(Arena *arena, SDL_Keysym key) {
  if (key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI) return (Input){0};
  const char *name = SDL_GetKeyName(key.sym);
  // Where the letters are not Latin, shortcuts go by the key's place.
  if ((unsigned char)name[0] >= 0x80) name = SDL_GetScancodeName(key.scancode);
  if (text_starts_with(name, "Keypad ")) name += strlen("Keypad ");
  if (text_equal(name, "Enter")) name = "Return";
  return with_modifiers((Input){.kind = INPUT_KEY, .text = arena_strdup(arena, name)}, key.mod);
}

static Input pointer_input(InputKind kind, int x, int y, float scale) {
  Input input = {.kind = kind, .at = {(float)x / scale, (float)y / scale}};
  return with_modifiers(input, SDL_GetModState());
}

static Input button_input(const SDL_MouseButtonEvent *button, float scale) {
  if (button->button != SDL_BUTTON_LEFT) return (Input){0};
  Input input = pointer_input(button->state == SDL_PRESSED ? INPUT_PRESS : INPUT_RELEASE, button->x,
                              button->y, scale);
  input.clicks = button->clicks;
  return input;
}

static Input drop_input(Arena *arena, const SDL_DropEvent *drop) {
  Text text = {.arena = arena};
  text_append(&text, drop->file);
  SDL_free(drop->file);
  if (drop->type == SDL_DROPFILE)
    return (Input){.kind = INPUT_DROP_FILE, .text = text_string(&text)};
  // SDL cuts dropped text into an event for each line, and queues them all at once.
  for (SDL_Event next; SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_DROPTEXT, SDL_DROPTEXT) > 0;) {
    text_printf(&text, "\n%s", next.drop.file);
    SDL_free(next.drop.file);
  }
  return (Input){.kind = INPUT_DROP_TEXT, .text = text_string(&text)};
}

Input events_translate(Arena *arena, const SDL_Event *event, float scale) {
  switch (event->type) {
    case SDL_KEYDOWN: return key_input(arena, event->key.keysym);
    case SDL_TEXTINPUT:
      return (Input){.kind = INPUT_TEXT, .text = arena_strdup(arena, event->text.text)};
    case SDL_MOUSEMOTION: return pointer_input(INPUT_MOVE, event->motion.x, event->motion.y, scale);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return button_input(&event->button, scale);
    case SDL_MOUSEWHEEL:
      return with_modifiers(
          (Input){.kind = INPUT_WHEEL, .wheel = {event->wheel.preciseX, event->wheel.preciseY}},
          SDL_GetModState());
    case SDL_DROPFILE:
    case SDL_DROPTEXT: return drop_input(arena, &event->drop);
    case SDL_WINDOWEVENT:
      return (Input){.kind =
                         event->window.event == SDL_WINDOWEVENT_LEAVE ? INPUT_LEAVE : INPUT_NONE};
    default: return (Input){0};
  }
}
