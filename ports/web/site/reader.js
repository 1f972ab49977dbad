// A screen reader cannot read a canvas, so each frame's texts and controls are copied into the page.
import { PRESS, RELEASE } from "./program.js";

const DEPTH_DIALOG = 2, DEPTH_TIP = 4;  // As Depth, in src/app/ui/ui.h.
const words = document.getElementById("words");

export function place(element, box) {
  const [left, top, width, height] = box.map((pixels) => `${pixels / devicePixelRatio}px`);
  Object.assign(element.style, { left, top, width, height });
}

const middle = ([left, top, width, height]) => ({ x: left + width / 2, y: top + height / 2 });
const holds = ([left, top, width, height], { x, y }) =>
  x >= left && x < left + width && y >= top && y < top + height;

function say(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

const isOnLine = (a, b) => Math.abs(middle(a).y - middle(b).y) < b[3] / 3;
const isFigure = (widget) => /(figure|code|^table of threads|^arrays)$/.test(widget.name);

// A figure, a table or a listing is drawn part by part, and is read row by row.
function inReadingOrder(texts, widgets) {
  for (const figure of widgets.filter(isFigure)) {
    const isInside = (text) => text.depth === figure.depth && holds(figure.box, middle(text.box));
    const inside = texts.filter(isInside).sort((a, b) =>
      isOnLine(a.box, b.box) ? a.box[0] - b.box[0] : a.box[1] - b.box[1]);
    const first = texts.findIndex(isInside);
    texts = texts.filter((text) => !isInside(text)).toSpliced(first, 0, ...inside);
  }
  return texts;
}

// A control is called by the texts that are drawn in it or, if they are no words, by its own name.
// Other texts that follow each other along a line, as a row's cells do, are read as one.
function itemsOf({ texts, widgets }) {
  const lowest = widgets.some((widget) => widget.depth === DEPTH_DIALOG) ? DEPTH_DIALOG : 0;
  const controls = widgets
    .filter((widget) => widget.isButton || widget.takesText || widget.takesTab)
    .filter((widget) => widget.box[2] > 0 && widget.box[3] > 0 && !isFigure(widget))
    .map((widget) => ({ ...widget, isControl: true, text: "" }));
  const items = [];
  for (const { text, box, depth } of inReadingOrder(texts, widgets)) {
    if (!text.trim() || depth < lowest || depth === DEPTH_TIP) continue;
    const control = controls.findLast((one) => one.depth === depth && holds(one.box, middle(box)));
    const last = items.at(-1);
    if (control) {
      if (!control.text) items.push(control);
      control.text = `${control.text} ${text}`.trim();
    } else if (last && !last.isControl && isOnLine(last.box, box) && box[0] > last.box[0]) {
      last.text += ` ${text}`;
      last.box[2] = box[0] + box[2] - last.box[0];
    } else {
      items.push({ text, box: [...box] });
    }
  }
  controls.forEach((control, index) => {
    if (!control.text) items.splice(items.indexOf(controls[index - 1]) + 1, 0, control);
    const name = control.name.replace(":", " ");
    if (control.text !== name && (control.takesText || !/\p{L}{2}/u.test(control.text)))
      control.text = control.text && !name.endsWith(` ${control.text}`) ? `${name}: ${control.text}` : name;
  });
  return items;
}

export function showWords(description, app) {
  const items = itemsOf(description);
  // Elements are changed and not made again, so that a reader keeps its place.
  items.forEach((item, index) => {
    const tag = item.isControl ? "BUTTON" : "P";
    let element = words.children[index];
    if (element?.tagName !== tag) {
      const made = document.createElement(tag);
      if (element) element.replaceWith(made);
      else words.append(made);
      element = made;
    }
    if (element.textContent !== item.text) element.textContent = item.text;
    place(element, item.box);
    if (!item.isControl) return;
    element.tabIndex = -1;
    element.name = item.name;
    element.onclick = () => {
      app.canvas.focus();
      app.send(PRESS, { ...middle(item.box), clicks: 1 });
      app.send(RELEASE, middle(item.box));
    };
  });
  while (words.children.length > items.length) words.lastChild.remove();
  words.ariaBusy = description.isBusy;
  say("caption", description.caption ?? "");
  say("notice", description.notice);
  say("focused", items.find((item) => item.hasFocus && !item.takesText)?.text ?? "");
}
