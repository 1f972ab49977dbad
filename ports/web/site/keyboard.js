// Keys, typing and the clipboard. The canvas has the keyboard, except while one of the program's
// fields does: then an unseen text area takes it, for input methods and on-screen keyboards.
import { KEY, TEXT } from "./program.js";
import { place } from "./reader.js";

const NAMES = { " ": "Space", Enter: "Return" };
const NOT_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;
// The browser keeps these, and the second lot unless the program has a use for them just now.
const BROWSERS_OWN = /^Ctrl\+[NQTVW]$/;
const BROWSERS_USUAL = /^(F6|F11|F12|Alt\+(Left|Right|Home|D)|Ctrl\+([-+=0[\]FLPR]|Tab|F5|Page\w+))$/;
// An on-screen keyboard reports Backspace only if there is something to delete.
const PADDING = "\u200b";
const typing = document.getElementById("typing");

// As SDL names keys. Where the letters are not Latin, shortcuts go by the key's place.
function nameOf({ key, code }) {
  if ([...key].length > 1 || key === " ") return NAMES[key] ?? key.replace(/^Arrow/, "");
  return key > "~" ? code.replace(/^(Key|Digit)/, "") : key.toUpperCase();
}

export function copy(text) {
  function fill(event) {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  }
  // Unlike navigator.clipboard, this works without HTTPS and in a frame.
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
}

export function takeKeys(app) {
  // Tab leaves the page after its last control, and Shift+Tab before its first.
  function leavesPage(event) {
    const stops = app.latest.widgets.filter((widget) => widget.takesTab);
    const edge = stops.at(event.shiftKey ? 0 : -1);
    return event.key === "Tab" && (!edge || edge.hasFocus);
  }

  function onKey(event) {
    if (event.isComposing || event.keyCode === 229 || NOT_KEYS.test(event.key)) return;
    const isCharacter = [...event.key].length === 1;
    // Option on a Mac, and AltGr anywhere, choose a character.
    const chooses = isCharacter && (event.getModifierState("AltGraph") ||
      (event.altKey && !event.metaKey && navigator.platform.startsWith("Mac")));
    const ctrl = !chooses && (event.ctrlKey || event.metaKey), alt = !chooses && event.altKey;
    const text = nameOf(event);
    const chord = (ctrl ? "Ctrl+" : alt ? "Alt+" : "") + text;
    if (BROWSERS_OWN.test(chord)) return;
    if (BROWSERS_USUAL.test(chord) && !app.latest.chords.split(" ").includes(chord)) return;
    if (!leavesPage(event)) event.preventDefault();
    const key = { text, ctrl, alt, shift: event.shiftKey };
    if (!isCharacter || ctrl || alt) return app.send(KEY, key);
    app.queue(KEY, key);
    app.send(TEXT, { text: event.key });
  }
  app.canvas.addEventListener("keydown", onKey);
  typing.addEventListener("keydown", onKey);

  function takeTyped() {
    const text = typing.value.replace(PADDING, "");
    typing.value = PADDING;
    typing.classList.remove("composing");
    if (text) app.send(TEXT, { text });
  }
  typing.addEventListener("compositionstart", () => typing.classList.add("composing"));
  typing.addEventListener("compositionend", takeTyped);
  typing.addEventListener("input", (event) => event.isComposing || takeTyped());
  typing.addEventListener("beforeinput", (event) => {
    const text = { deleteContentBackward: "Backspace", insertLineBreak: "Return" }[event.inputType];
    if (!text || event.isComposing) return;
    event.preventDefault();
    app.send(KEY, { text });
  });

  document.addEventListener("paste", (event) => {
    event.preventDefault();
    app.program.paste(event.clipboardData.getData("text/plain"));
    app.send(KEY, { text: "V", ctrl: true });
  });

  function follow({ widgets }) {
    const field = widgets.find((widget) => widget.hasFocus && widget.takesText);
    if (field) {
      place(typing, field.box);
      typing.ariaLabel = field.name;
      if (typing.hidden) typing.value = PADDING;
      typing.hidden = false;
    }
    const [from, to] = field ? [app.canvas, typing] : [typing, app.canvas];
    if (document.activeElement === from) to.focus({ preventScroll: true });
    typing.hidden = !field;
  }
  return { follow };
}
