"""test_wheel.py WHEEL: the Linux wheel, in a clean environment outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import venv
from pathlib import Path

from driving import ROOT, Window, display

WHEEL = Path(sys.argv[1]).resolve()


class Wheel(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        venv.create(cls.folder / "environment", with_pip=True)
        cls.bin = cls.folder / "environment/bin"
        subprocess.run([cls.bin / "pip", "install", "-q", f"{WHEEL}[compiler]"], check=True)
        cls.environment = {"HOME": str(cls.folder), "PATH": os.defpath}

    def upsweep(self, *words):
        done = subprocess.run(
            [self.bin / "upsweep", *words, "--json"],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        return json.loads(done.stdout)

    def test_it_needs_only_what_its_name_allows(self):
        report = subprocess.check_output(
            [sys.executable, "-m", "auditwheel", "show", WHEEL], text=True
        )
        self.assertIn(f'platform tag: "{WHEEL.stem.split("-")[-1]}"', " ".join(report.split()))

    def test_the_extras_compiler_runs_a_students_program(self):
        self.assertIn(str(self.folder), self.upsweep("doctor")["compiler_path"])
        shutil.copy(ROOT / "tests/programs/fixtures/verdicts/cdf-in-place.cu", self.folder)
        self.assertEqual(self.upsweep("run", "cdf-in-place.cu")["findings"][0]["kind"], "race")

    def test_the_window_opens(self):
        command = [self.bin / "upsweep", "show", "blelloch"]
        with (
            display() as name,
            Window(command, {**self.environment, "DISPLAY": name}, self.folder) as window,
        ):
            window.click("Next step")
            window.sees("step 1 of")
            window.keep_picture("wheel")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]], verbosity=2)
