// The compiled program: loading it, and calling the functions that platform/web folders export.
import createModule from "./upsweep.js";

// As InputKind, in src/app/ui/input.h.
export const MOVE = 1, LEAVE = 2, PRESS = 3, RELEASE = 4, WHEEL = 5, KEY = 6, TEXT = 7;
export const DROP_FILE = 8, DROP_TEXT = 9;

async function fetchModule(onProgress) {
  const response = await fetch(new URL("upsweep.bin", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for upsweep.bin`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      onProgress((loaded += chunk.length));
      next.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

// `page` has the functions that imports.js calls. `print` gets each line of standard output.
export async function loadProgram({ page, print, onProgress = () => {} }) {
  const compiled = await fetchModule(onProgress);
  const module = await new Promise((resolve, reject) =>
    createModule({
      page,
      print,
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(compiled, imports).then(done, reject);
        return {};
      },
    }).then(resolve, reject));

  // The program's working folder: what it writes there is downloaded.
  module.FS.mkdir("/downloads");
  module.FS.chdir("/downloads");

  function withText(text, call) {
    const copy = module.stringToNewUTF8(text);
    const result = call(copy);
    module._free(copy);
    return result;
  }
  const withWords = (words, call) => withText(words.join("\x1f"), call);

  return {
    files: module.FS,
    beginOpen: (words) => withWords(words, module._web_begin_open),
    beginTick: module._web_begin_tick,
    goOn: module._web_go_on,
    due: module._web_due,
    refusal: () => module.UTF8ToString(module._web_refusal()),
    failure: () => module.UTF8ToString(module._web_failure()),
    print: (words) => withWords(words, module._web_print),
    showScreen: (name) => withText(name, module._web_show_screen),
    resize: module._web_resize,
    work: module._web_work,
    paste: (text) => withText(text, module._web_paste),
    describe: (withTexts) => JSON.parse(module.UTF8ToString(module._web_describe(withTexts))),
    input(kind, { x = 0, y = 0, clicks = 0, text = "", ctrl, shift, alt } = {}) {
      const modifiers = (ctrl ? 1 : 0) | (shift ? 2 : 0) | (alt ? 4 : 0);
      withText(text, (copy) => module._web_input(kind, x, y, clicks, modifiers, copy));
    },
  };
}
