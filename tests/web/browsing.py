"""Serves the built folder as a plain host would, and works its page in Chromium."""

import contextlib
import functools
import gzip
import http.server
import shutil
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
MOST_BYTES = 3_000_000
PATIENCE_MILLISECONDS = 60_000
expect.set_options(timeout=PATIENCE_MILLISECONDS)

# A second copy of the program, with no window, for commands that print.
START_PRINTER = """async () => {
  const script = document.querySelector("script").src;
  const { loadProgram } = await import(new URL("program.js", script));
  let lines;
  const program = await loadProgram({ page: {}, print: (line) => lines.push(line) });
  window.printed = (words) => {
    lines = [];
    const started = performance.now(), status = program.print(words);
    return { status, milliseconds: performance.now() - started, output: lines.join("\\n") };
  };
}"""


def gzipped_bytes(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return sum(len(gzip.compress(path.read_bytes())) for path in files)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    """A copy of the folder, below the server's root, to which a test may add files."""

    def __init__(self, folder, address, browser):
        self.folder, self.address, self.browser = folder, address, browser


@contextlib.contextmanager
def serve(built):
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        folder = Path(shutil.copytree(built, Path(root, "course")))
        handler = functools.partial(QuietHandler, directory=root)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            try:
                yield Site(folder, f"http://127.0.0.1:{server.server_port}/course/", browser)
            finally:
                browser.close()
                server.shutdown()


class Tab:
    """Knows the app only by what it gives a screen reader."""

    def __init__(self, site, context=None, **options):
        self.site = site
        options.setdefault("viewport", {"width": 1366, "height": 768})
        self.context = context or site.browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE_MILLISECONDS)
        self.page = self.context.new_page()
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.words, self.caption, self.notice, self.trouble = (
            self.page.locator(name) for name in ("#words", "#caption", "#notice", "#trouble")
        )

    def open(self, place, text):
        self.page.goto(f"{self.site.address}#{place}")
        self.sees(text)

    def sees(self, text):
        expect(self.words).to_contain_text(text)
        expect(self.words).to_have_attribute("aria-busy", "false")

    def is_at(self, place):
        expect(self.page).to_have_url(f"{self.site.address}#{place}")

    def middle(self, control):
        # In one step, since the next frame may replace the element.
        find = """(name) =>
          document.querySelector(`#words [name='${name}']`)?.getBoundingClientRect().toJSON()"""
        box = self.until(lambda: self.page.evaluate(find, control))
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, control):
        self.page.mouse.click(*self.middle(control))

    def swipe(self, starts, ends, moves=5):
        browser = self.context.new_cdp_session(self.page)
        for move in range(moves + 1):
            points = [
                {
                    "id": finger,
                    "x": x + (to_x - x) * move / moves,
                    "y": y + (to_y - y) * move / moves,
                }
                for finger, ((x, y), (to_x, to_y)) in enumerate(zip(starts, ends, strict=True))
            ]
            kind = "touchMove" if move else "touchStart"
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def until(self, ask):
        for _ in range(PATIENCE_MILLISECONDS // 100):
            if answer := ask():
                return answer
            self.page.wait_for_timeout(100)
        raise AssertionError("it did not come to be")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def download(self, action):
        with self.page.expect_download() as started:
            action()
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()

    def drop(self, name, contents):
        transfer = self.page.evaluate_handle(
            """([name, bytes]) => {
              const transfer = new DataTransfer();
              transfer.items.add(new File([Uint8Array.from(bytes)], name));
              return transfer;
            }""",
            [name, list(contents)],
        )
        self.page.dispatch_event("#screen", "drop", {"dataTransfer": transfer})

    def start_printer(self):
        self.page.evaluate(START_PRINTER)

    def printed(self, *words):
        return self.page.evaluate("(words) => printed(words)", words)
