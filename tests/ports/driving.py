"""Works a real window under Xvfb, knowing it only by its frame reports."""

import contextlib
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 120


@contextlib.contextmanager
def display():
    """Starts an X server, and gives its name."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1366x768x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as numbers:
                yield f":{numbers.readline().strip()}"
        finally:
            server.terminate()


class Window:
    def __init__(self, command, environment, folder):
        self.report = Path(folder, "frame.txt")
        self.report.unlink(missing_ok=True)
        self.environment = {**environment, "UPSWEEP_FRAME_REPORT": self.report.name}
        self.program = subprocess.Popen(command, env=self.environment, cwd=folder)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.program.kill()
        self.program.wait()

    def rows(self, kinds):
        with contextlib.suppress(FileNotFoundError):
            for line in self.report.read_text().splitlines():
                kind, *box, rest = line.split(" ", 5)
                if kind in kinds:
                    yield [int(number) for number in box], rest

    def wait_for(self, what, find):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := find()):
            if time.monotonic() > deadline or self.program.poll() is not None:
                raise AssertionError(f"the window never showed {what}: {self.words()}")
            time.sleep(0.1)
        return found

    def words(self):
        return " ".join(text for _, text in self.rows(["text"]))

    def sees(self, words):
        self.wait_for(words, lambda: words in self.words())

    def xdotool(self, *words):
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env=self.environment, text=True
        )

    def click(self, name):
        def boxes():
            return [box for box, widget in self.rows(["widget", "focus"]) if widget == name]

        x, y, width, height = self.wait_for(name, boxes)[0]
        window = self.xdotool("search", "--onlyvisible", "--name", "upsweep").split()[-1]
        self.xdotool("windowfocus", window)
        self.xdotool("mousemove", "--window", window, x + width // 2, y + height // 2, "click", 1)

    def keep_picture(self, name):
        """UPSWEEP_SCREENSHOTS names a folder for a person to look at."""
        if folder := os.environ.get("UPSWEEP_SCREENSHOTS"):
            time.sleep(1)
            grab = "ffmpeg -loglevel error -y -f x11grab -video_size 1366x768 -i".split()
            picture = Path(folder, f"{name}.png")
            subprocess.run(
                [*grab, self.environment["DISPLAY"], "-frames:v", "1", picture], check=True
            )
