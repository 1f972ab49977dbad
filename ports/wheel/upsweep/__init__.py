"""Starts the upsweep program that lies in this package."""

import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def offer_compiler() -> None:
    """Puts the compiler of upsweep[compiler] on PATH, after any that the user has."""
    for folder in (HERE.parent / "ziglang", *HERE.parent.glob("nvidia/cu*/bin")):
        if folder.is_dir():
            os.environ["PATH"] = os.environ.get("PATH", os.defpath) + os.pathsep + str(folder)


def main() -> int:
    offer_compiler()
    if os.name == "nt":
        # Ctrl-C reaches the program too, and it ends in its own time.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call([str(HERE / "upsweep.exe"), *sys.argv[1:]])
    # Python ignores these, and the program would go on ignoring them.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(HERE / "upsweep", ["upsweep", *sys.argv[1:]])
