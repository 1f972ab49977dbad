// Starts the program in the page, and is its loop.
import { followAddress } from "./address.js";
import { chooseFile, download, takeFiles } from "./files.js";
import { makeFont } from "./font.js";
import { copy, takeKeys } from "./keyboard.js";
import { takePointers } from "./pointer.js";
import { KEY, loadProgram } from "./program.js";
import { showWords } from "./reader.js";
import { keepHome } from "./storage.js";
import { showTrouble } from "./trouble.js";

const FRAME_SECONDS = 0.02, DESCRIBE_MILLISECONDS = 120, FIRST_FRAME = [256, 160];
const canvas = document.getElementById("screen");
const context = canvas.getContext("2d", { alpha: false });
let wantsFullScreen = null, hasNewFrame = false;

const page = {
  chooseFile,
  copy,
  download,
  makeFont,
  resize: (width, height) => Object.assign(canvas, { width, height }),
  draw: (image, x, y) => context.putImageData(image, x, y),
  wish(title, cursor, fullScreen) {
    hasNewFrame = true;
    if (document.title !== title) document.title = title;
    canvas.style.cursor = cursor;
    // A presentation that the address asks for stays in its frame. One that is refused does too.
    if (fullScreen && wantsFullScreen === false)
      document.documentElement.requestFullscreen?.().catch(() => {});
    if (!fullScreen && document.fullscreenElement) document.exitFullscreen();
    wantsFullScreen = fullScreen;
  },
};

function run(program) {
  let isOpen = false, isBroken = false, isWorking = false;
  let timer = 0, frame = 0, describing = 0, frames = 0;
  let afterCall = null;  // While a tick or an opening is under way: what follows it.
  // Unlike a timer, a message comes at once, and in a hidden tab too.
  const work = new MessageChannel();

  // The program's memory cannot be trusted after it has been stopped in the middle.
  const guarded = (call) => (...parameters) => {
    try {
      if (!isBroken) return call(...parameters);
    } catch (error) {
      isBroken = true;
      const cause = error.name === "ExitStatus" ? "it ran out of memory" : error.message;
      showTrouble(`upsweep has stopped: ${cause}. Reload the page; your progress is kept.`);
      throw error;
    }
  };

  const describe = guarded(() => {
    describing = 0;
    if (!isOpen) return;
    if (afterCall) return (describing = setTimeout(describe));
    const description = program.describe(true);
    address.update(description);
    showWords(description, app);
  });

  function workSoon() {
    if (!isWorking) work.port1.postMessage(null);
    isWorking = true;
  }

  function goOn(then = afterCall) {
    afterCall = program.goOn() ? null : then;
    workSoon();
    if (!afterCall) then();
  }

  work.port2.onmessage = guarded(() => {
    isWorking = false;
    if (afterCall) return goOn();
    if (!program.work()) return;
    workSoon();
    wake();
  });

  const tick = guarded(() => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    frame = 0;
    if (afterCall) return wake();
    if (!isOpen) return;
    program.beginTick();
    goOn(afterTick);
  });

  function afterTick() {
    const seconds = program.due();
    if (seconds < 0) {
      isOpen = false;
      return queueMicrotask(() => address.fail(program.failure()));
    }
    if (seconds <= FRAME_SECONDS) wake();
    else if (seconds < Infinity) timer = setTimeout(wake, 1000 * seconds);
    if (!hasNewFrame) return;
    hasNewFrame = false;
    if (++frames === 1) return reveal();
    document.getElementById("loading").hidden = true;
    app.latest = program.describe(false);
    keys.follow(app.latest);
    describing ||= setTimeout(describe, DESCRIBE_MILLISECONDS);
  }

  function wake() {
    frame ||= requestAnimationFrame(tick);
  }

  const open = guarded((words, screen, resolve) => {
    while (afterCall) goOn();
    isOpen = false;
    program.beginOpen(words);
    goOn(() => {
      const refusal = program.refusal();
      isOpen = !refusal;
      wantsFullScreen = null;
      if (isOpen && screen) program.showScreen(screen);
      wake();
      resolve(refusal);
    });
  });

  const app = {
    program,
    canvas,
    latest: { widgets: [], chords: "" },  // The last frame's description, without its texts.
    // For a move. The rest are handed over at once, since a browser lets a page copy, choose a
    // file or fill the screen only while it answers the user.
    queue: guarded((kind, details) => {
      program.input(kind, details);
      wake();
    }),
    send(kind, details) {
      app.queue(kind, details);
      tick();
    },
    // Gives why it was refused, or "".
    open: (words, screen) => new Promise((resolve) => open(words, screen, resolve)),
  };

  const resize = guarded(() => {
    const pixels = (length) => Math.max(1, Math.round(length * devicePixelRatio));
    program.resize(pixels(canvas.clientWidth), pixels(canvas.clientHeight), devicePixelRatio);
    wake();
  });
  function followDensity() {
    resize();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
      .addEventListener("change", followDensity, { once: true });
  }
  // The browser compiles each function as it is first called. A first frame that is tiny, and
  // unseen, keeps that time apart from the time that painting takes.
  program.resize(...FIRST_FRAME, 1);
  function reveal() {
    followDensity();
    new ResizeObserver(resize).observe(canvas);
  }
  // The browser keeps the Escape that leaves full screen.
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && wantsFullScreen) app.send(KEY, { text: "Escape" });
  });

  keepHome(program.files);
  takePointers(app);
  takeFiles(app);
  const keys = takeKeys(app);
  const address = followAddress(app);
  // In a frame, taking the keyboard would scroll the page around it.
  if (window.top === window) canvas.focus();
}

document.getElementById("unstarted").remove();
const bar = document.getElementById("loaded");
try {
  run(await loadProgram({ page, onProgress: (bytes) => (bar.value = bytes) }));
} catch (error) {
  showTrouble(`upsweep could not start: ${error.message}.`);
  throw error;
}
