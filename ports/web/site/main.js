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
    const description = program.describe(true);
    address.update(description);
    showWords(description, app);
  });

  const tick = guarded(() => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    frame = 0;
    if (!isOpen) return;
    const seconds = program.tick();
    if (seconds < 0) return address.fail(program.failure());
    if (seconds <= FRAME_SECONDS) wake();
    else if (seconds < Infinity) timer = setTimeout(wake, 1000 * seconds);
    if (!isWorking) work.port1.postMessage(null);
    isWorking = true;
    if (!hasNewFrame) return;
    hasNewFrame = false;
    if (++frames === 1) return reveal();
    document.getElementById("loading").hidden = true;
    app.latest = program.describe(false);
    keys.follow(app.latest);
    describing ||= setTimeout(describe, DESCRIBE_MILLISECONDS);
  });

  function wake() {
    frame ||= requestAnimationFrame(tick);
  }

  work.port2.onmessage = guarded(() => {
    isWorking = program.work();
    if (!isWorking) return;
    work.port1.postMessage(null);
    wake();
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
    open: guarded((words, screen) => {
      const refusal = program.open(words);
      isOpen = !refusal;
      wantsFullScreen = null;
      if (isOpen && screen) program.showScreen(screen);
      wake();
      return refusal;
    }),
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
