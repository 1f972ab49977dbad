// The mouse, a pen and fingers. A tap is a click; a finger drags a figure or a slider and scrolls
// anything else; and two fingers zoom.
import { LEAVE, MOVE, PRESS, RELEASE, WHEEL } from "./program.js";

const TAP_SLACK = 8, DOUBLE_CLICK_MILLISECONDS = 400;
// What one notch of a wheel does in the program.
const NOTCH_UNITS = 56, NOTCH_ZOOM = 1.25;
const NOTCH_BY_DELTA_MODE = [100, 3, 1];

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const contains = ([left, top, width, height], { x, y }) =>
  x >= left && x < left + width && y >= top && y < top + height;

function pointOf(event) {
  const x = event.clientX * devicePixelRatio, y = event.clientY * devicePixelRatio;
  return { x, y, ctrl: event.ctrlKey || event.metaKey, shift: event.shiftKey, alt: event.altKey };
}

export function takePointers(app) {
  const { canvas } = app;
  const isNear = (a, b) => distance(a, b) < TAP_SLACK * devicePixelRatio;
  let lastPress = { time: -Infinity };
  const fingers = new Map();
  let gesture;  // Its kind is "tap" until it is found to be "drag", "scroll" or "pinch".

  function press(at, time) {
    const repeats = time - lastPress.time < DOUBLE_CLICK_MILLISECONDS && isNear(at, lastPress);
    lastPress = { ...at, time, clicks: repeats ? lastPress.clicks + 1 : 1 };
    app.send(PRESS, lastPress);
  }

  function drags(from, to) {
    const under = app.latest.widgets.findLast((widget) => contains(widget.box, from));
    return under && (/figure|scroll/.test(under.name) || Math.abs(to.x - from.x) > Math.abs(to.y - from.y));
  }

  function moveFinger(id, to, time) {
    const from = fingers.get(id);
    fingers.set(id, to);
    if (gesture.kind === "tap" && !isNear(gesture.start, to)) {
      gesture.kind = drags(gesture.start, to) ? "drag" : "scroll";
      if (gesture.kind === "drag") press(gesture.start, time);
    }
    if (gesture.kind === "drag") app.queue(MOVE, to);
    if (gesture.kind === "scroll")
      app.queue(WHEEL, { y: (to.y - from.y) / (NOTCH_UNITS * app.latest.scale) });
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (gesture.kind !== "pinch" || !other) return;
    const ratio = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
    app.queue(MOVE, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    app.queue(WHEEL, { y: Math.log(ratio) / Math.log(NOTCH_ZOOM), ctrl: true });
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const at = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    if (document.activeElement.id !== "typing") canvas.focus({ preventScroll: true });
    if (event.pointerType !== "touch") return press(at, event.timeStamp);
    if (fingers.size && gesture.kind === "drag") app.send(RELEASE, [...fingers.values()][0]);
    gesture = { kind: fingers.size ? "pinch" : "tap", start: at };
    fingers.set(event.pointerId, at);
    app.queue(MOVE, at);
  });
  // It would take the keyboard from a field that has just been given it.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());

  canvas.addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId)) moveFinger(event.pointerId, pointOf(event), event.timeStamp);
    else if (event.pointerType !== "touch") app.queue(MOVE, pointOf(event));
  });

  function end(event) {
    if (event.pointerType !== "touch") return event.button > 0 || app.send(RELEASE, pointOf(event));
    const at = fingers.get(event.pointerId);
    if (!fingers.delete(event.pointerId)) return;
    const taps = gesture.kind === "tap" && event.type === "pointerup";
    if (taps) press(gesture.start, event.timeStamp);
    if (taps || gesture.kind === "drag") app.send(RELEASE, taps ? gesture.start : at);
  }
  canvas.addEventListener("pointerup", end);
  canvas.addEventListener("pointercancel", end);
  canvas.addEventListener("pointerleave", () => app.queue(LEAVE));

  canvas.addEventListener("wheel", (event) => {
    // In a frame, the wheel scrolls the page around it until the figure has been clicked.
    if (window.top !== window && !document.hasFocus()) return;
    event.preventDefault();
    const notch = NOTCH_BY_DELTA_MODE[event.deltaMode];
    app.queue(MOVE, pointOf(event));
    app.queue(WHEEL, { ...pointOf(event), x: event.deltaX / notch, y: -event.deltaY / notch });
  }, { passive: false });
}
