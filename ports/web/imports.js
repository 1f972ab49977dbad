// The functions of src/base/platform/web/page.h, for Emscripten. Module.page does the work.
addToLibrary({
  page_choose_file: () => Module.page.chooseFile(),
  page_visit: (address) => window.open(UTF8ToString(address), "_blank", "noopener,noreferrer"),
  page_copy: (text) => Module.page.copy(UTF8ToString(text)),
  page_download: (name, bytes, size) =>
    Module.page.download(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size)),
  page_decode: (encoding, bytes, size, text, room) => {
    let label = UTF8ToString(encoding);
    if (label === "UTF-16" && HEAPU8[bytes] === 0xfe) label = "UTF-16BE";
    try {
      const decoded = new TextDecoder(label, { fatal: true }).decode(HEAPU8.slice(bytes, bytes + size));
      return new TextEncoder().encodeInto(decoded, HEAPU8.subarray(text, text + room)).written;
    } catch {
      return -1;
    }
  },
  page_make_font: (path, character, isBold) => {
    const font = Module.page.makeFont(character, isBold);
    if (font) FS.writeFile(UTF8ToString(path), font);
    return Boolean(font);
  },
  page_resize: (width, height) => Module.page.resize(width, height),
  page_draw: (rgba, x, y, width, height) =>
    Module.page.draw(
      new ImageData(new Uint8ClampedArray(HEAPU8.buffer, rgba, width * height * 4), width), x, y),
  page_wish: (title, cursor, fullScreen) =>
    Module.page.wish(UTF8ToString(title), UTF8ToString(cursor), Boolean(fullScreen)),

  // Only for the linker: Asyncify then puts its own functions in their place.
  start_unwind: () => {},
  stop_unwind: () => {},
  start_rewind: () => {},
  stop_rewind: () => {},
});
