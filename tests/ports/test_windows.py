"""test_windows.py INSTALLER WHEEL LINUX_PROGRAM [TEST...]: the Windows port, under Wine."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from email import message_from_bytes
from pathlib import Path

from driving import ROOT, Window, display

INSTALLER, WHEEL, LINUX = (Path(word).resolve() for word in sys.argv[1:4])
# Wine's own files and zig are large, so they are kept.
KEPT = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "upsweep/ports/wine")
FIXTURES = ROOT / "tests/programs/fixtures"
ENVIRONMENT = {
    **os.environ,
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(KEPT / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
}
STACK = contextlib.ExitStack()


def wine(*words, seconds=300, **options):
    options.setdefault("env", ENVIRONMENT)
    return subprocess.run(
        ["wine", *words],
        capture_output=True,
        text=True,
        timeout=seconds,
        stdin=subprocess.DEVNULL,
        **options,
    )


def installed():
    return next(
        KEPT.glob("prefix/drive_c/users/*/AppData/Local/Programs/upsweep/upsweep.exe"), None
    )


def provide_compiler():
    """The one that the wheel's extra asks for."""
    with zipfile.ZipFile(WHEEL) as wheel:
        name = next(name for name in wheel.namelist() if name.endswith("METADATA"))
        needs = message_from_bytes(wheel.read(name)).get_all("Requires-Dist")
    wanted = next(need.split(";")[0] for need in needs if "win32" in need)
    if not (KEPT / "ziglang").exists():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--platform", "win_amd64"]
        subprocess.run([*pip, "--only-binary", ":all:", "--target", KEPT, wanted], check=True)
    ENVIRONMENT["WINEPATH"] = f"Z:{KEPT}/ziglang"


def setUpModule():
    KEPT.mkdir(parents=True, exist_ok=True)
    ENVIRONMENT["DISPLAY"] = STACK.enter_context(display())
    STACK.callback(subprocess.run, ["wineserver", "-k"], env=ENVIRONMENT)
    provide_compiler()
    (KEPT / "prefix").mkdir(exist_ok=True)
    # Started apart, or Wine's own programs would hold the first test's pipes open.
    subprocess.run(["wineserver", "-p"], env=ENVIRONMENT)
    subprocess.run(["wine", "wineboot"], env=ENVIRONMENT, timeout=600, check=True)
    fonts = KEPT / "prefix/drive_c/windows/Fonts"
    shutil.copy("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc", fonts)
    wine(INSTALLER, "/S", check=True)


def tearDownModule():
    with STACK:
        folder = installed().parent
        wine(
            folder / "uninstall.exe",
            "/S",
            r"_?=C:" + str(folder).split("drive_c")[1].replace("/", "\\"),
            check=True,
        )
        assert not installed(), "the uninstaller left the program"


class Windows(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="Übung 日本 ")))
        for kept in KEPT.glob("prefix/drive_c/users/*/AppData/Roaming/upsweep"):
            shutil.rmtree(kept)

    def upsweep(self, *words, status=0, **options):
        done = wine(installed(), *words, cwd=self.folder, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def linux(self, *words):
        return subprocess.run(
            [LINUX, *words], capture_output=True, text=True, cwd=self.folder
        ).stdout

    def window(self, *words):
        return Window(["wine", installed(), *words, "--size", "1366x768"], ENVIRONMENT, self.folder)

    def test_every_algorithm_prints_what_linux_does(self):
        names = [row["name"] for row in json.loads(self.linux("list", "--json"))["algorithms"]]
        self.assertGreaterEqual(len(names), 50)
        for name in names:
            words = ["run", name, "--json", "--backend=cpu"]
            with self.subTest(name):
                self.assertEqual(self.upsweep(*words).stdout, self.linux(*words))

    def test_files_may_have_any_name(self):
        (self.folder / "身長.csv").write_text("cm\r\n3\r\n4\r\n", encoding="utf-16")
        self.upsweep("run", "reduce-serial", "--file", "身長.csv", "--save", r"新しい\é.upsweep")
        for ending, mark in {"pdf": b"%PDF", "pptx": b"PK", "html": b"<!"}.items():
            self.upsweep(
                "export", "--from", "新しい/é.upsweep", "--title", "日本", "-o", f"日本.{ending}"
            )
            self.assertTrue((self.folder / f"日本.{ending}").read_bytes().startswith(mark))
        self.assertIn(
            "日本", subprocess.check_output(["pdftotext", self.folder / "日本.pdf", "-"], text=True)
        )
        for ending in ("png", "svg", "png"):
            self.upsweep("export", "blelloch", "--steps", "1-2", "-o", f"枠.{ending}")
        self.assertEqual(len(list(self.folder.glob("枠-0[12].*"))), 4)
        refusal = self.upsweep("run", "map", "--file", "身長.csv", "--save", "身長.csv", status=2)
        self.assertIn("cannot write 身長.csv", refusal.stderr)

    def test_a_lesson_is_turned(self):
        with self.window() as window:
            window.click("lesson:blelloch")
            window.sees("Can a parallel scan do as little work as a loop?")
            window.click("page:2")
            window.sees("What does the next step write?")
            window.keep_picture("windows-lesson")

    def test_a_comparison_is_stepped_and_exported(self):
        with self.window("compare", "hillis-steele", "blelloch") as window:
            window.click("Next step")
            window.sees("step 1 of")
            window.keep_picture("windows-compare")
            window.click("Export")
            window.click("write")
            window.wait_for("an exported file", lambda: list(self.folder.glob("hillis*")))

    def test_doctor_says_how_to_get_the_compiler(self):
        self.assertIn("clang", json.loads(self.upsweep("doctor", "--json").stdout)["compiler"])
        without = self.upsweep("doctor", env={**ENVIRONMENT, "WINEPATH": ""})
        self.assertIn("pip install", without.stdout)

    def verdict(self, report):
        found = [(finding["kind"], finding.get("line")) for finding in report["findings"]]
        return found, report["program"]["stdout"]

    def test_programs_get_the_verdicts_that_linux_gives(self):
        names = [
            "device-printf",
            "managed-streams-events",
            "host-pointer",
            "count-not-bytes",
            "cdf-in-place",
            "static-shared-too-large",
        ]
        programs = [FIXTURES / f"verdicts/{name}.cu" for name in names]
        for program in [*programs, *sorted(Path(__file__).parent.glob("fixtures/*.cu"))]:
            with self.subTest(program.name):
                shutil.copy(program, self.folder / "課題 1.cu")
                words = [
                    "run",
                    "課題 1.cu",
                    "--json",
                    "--compiler=clang",
                    "--backend=cpu",
                    "--time-limit=3",
                ]
                here = json.loads(self.upsweep(*words, status=None).stdout)
                self.assertEqual(self.verdict(here), self.verdict(json.loads(self.linux(*words))))

    def test_an_exercise_is_judged_and_a_kernel_checked(self):
        kernel = """__global__ void vector_add(const float *a, const float *b, float *c, int n) {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i %s n) c[i] = a[i] + b[i];
        }"""
        for guard, status in (("<", 0), ("<=", 1)):
            (self.folder / "add.cu").write_text(kernel % guard)
            self.upsweep("exercise", "vector-add", "add.cu", status=status)
        for name, status in (("scan-in-place", 1), ("scan-in-place-mended", 0)):
            self.upsweep(
                "check", shutil.copy(ROOT / f"assets/samples/{name}.cu", self.folder), status=status
            )


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[4:]], verbosity=2)
