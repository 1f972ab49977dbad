"""test_site.py FOLDER PROGRAM [NAME...]: works the browser's version, and holds it to Linux's."""

import io
import json
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path

from browsing import MOST_BYTES, ROOT, Tab, expect, gzipped_bytes, serve

LESSON = """# Week 1

Ours.

## Twelve numbers

```figure
reduce-serial -n 12
```

The work is {work}.
"""


def linux(*words):
    done = subprocess.run([PROGRAM, *words], capture_output=True, text=True, cwd=site.folder)
    return done.returncode, done.stdout.removesuffix("\n")


class InBrowser(unittest.TestCase):
    def new_tab(self, **options):
        tab = Tab(site, **options)
        self.addCleanup(tab.context.close)
        self.addCleanup(self.check_tab, tab)
        return tab

    def check_tab(self, tab):
        self.assertEqual(tab.errors, [])
        elsewhere = [url for url in tab.requests if not url.startswith((site.address, "blob:"))]
        self.assertEqual(elsewhere, [])

    def test_every_algorithm_prints_what_linux_does(self):
        tab = self.new_tab()
        tab.open("", "Parallel patterns")
        tab.start_printer()
        names = [row["name"] for row in json.loads(linux("list", "--json")[1])["algorithms"]]
        self.assertGreaterEqual(len(names), 40)
        for name in names:
            for flags in ([], ["--type=f32", "--seed=7"], ["--schedule=random"]):
                words = ["run", name, "--json", "--backend=cpu", *flags]
                with self.subTest(" ".join(words)):
                    printed, (status, output) = tab.printed(*words), linux(*words)
                    self.assertTrue(flags or json.loads(output)["correct"])
                    self.assertEqual((printed["status"], printed["output"]), (status, output))

    def test_every_lesson_runs(self):
        tab = self.new_tab()
        tab.open("", "Parallel patterns")
        names = tab.words.locator('[name^="lesson:"]').evaluate_all(
            "all => all.map(one => one.name)"
        )
        self.assertGreaterEqual(len(names), 15)
        tab.start_printer()
        for name in names:
            printed = tab.printed("lesson", name.removeprefix("lesson:"), "--check")
            self.assertIn("with no mistakes", printed["output"], name)

    def test_a_run_goes_on_beside_a_long_job(self):
        tab = self.new_tab()
        tab.page.goto(f"{site.address}#cost=reduce-tiled,scan-tiled&n=2^20")
        tab.click("tab:compare")
        tab.press("End")
        expect(tab.caption).to_contain_text("Blelloch")
        tab.click("tab:cost")
        tab.until(lambda: "#cost=" in tab.page.url)
        tab.page.go_back()
        tab.sees("Hillis-Steele")

    def test_threads_are_shown_as_on_linux(self):
        tab = self.new_tab()
        tab.open("show=blelloch&line=20&pass=2", "inside its threads")
        expect(tab.caption).to_contain_text("line 20")
        tab.start_printer()
        words = ["inspect", "blelloch", "--line=20", "--pass=2", "--json"]
        printed = tab.printed(*words)
        self.assertEqual((printed["status"], printed["output"]), (0, linux(*words)[1]))

    def test_an_exercise_offers_its_starter(self):
        tab = self.new_tab()
        tab.open("exercise=vector-add", "compiler")
        name, starter = tab.download(lambda: tab.click("Download the starter"))
        self.assertEqual(name, "vector-add.cu")
        self.assertIn(b"__global__", starter)

    def test_a_lesson_is_answered_and_its_progress_kept_and_carried(self):
        tab = self.new_tab()
        tab.open("", "Parallel patterns")
        tab.click("lesson:blelloch")
        tab.sees("Can a parallel scan do as little work as a loop?")
        tab.is_at("lesson=blelloch&page=1")
        tab.click("page:2")
        tab.sees("What does the next step write?")
        tab.is_at("lesson=blelloch&page=2")
        tab.page.keyboard.type("11\t14\n")
        tab.sees("The up-sweep never overwrites a left child.")
        tab.page.go_back()
        tab.sees("Can a parallel scan do as little work as a loop?")

        later = self.new_tab(context=tab.context)
        later.open("", "Continue lesson 9")
        name, saved = later.download(lambda: later.click("Save progress"))
        self.assertEqual(name, "upsweep-progress.json")
        right = [one["item"] for one in json.loads(saved)["records"] if one["kind"] == "right"]
        self.assertEqual(right, ["The up-sweep"])

        other = self.new_tab()
        other.open("", "Start lesson")
        other.drop(name, saved)
        other.sees("Continue lesson 9")
        other.drop("progress.json", (ROOT / "tests/lesson/fixtures/progress-v1.json").read_bytes())
        other.sees("lessons finished")

    def test_a_lessons_address_holds_its_figures_input_and_step(self):
        tab = self.new_tab()
        tab.open("lesson=blelloch&page=1", "Can a parallel scan")
        tab.click("input")
        tab.press("Control+a")
        tab.page.keyboard.type("5 6 7 8\n")
        tab.until(lambda: "input=5+6+7+8" in tab.page.evaluate("location.hash"))
        tab.press("Home", "ArrowRight")
        place = "lesson=blelloch&page=1&input=5+6+7+8&step=1"
        tab.is_at(place)
        other = self.new_tab()
        other.open(place, "input: 5 6 7 8")
        expect(other.caption).to_contain_text("step 1 of")
        other.is_at(place)

    def test_a_comparison_is_stepped_and_exported(self):
        tab = self.new_tab()
        tab.open("compare=hillis-steele,blelloch&input=3+1+7+0", "Hillis-Steele")
        tab.press("ArrowRight", "ArrowRight")
        tab.is_at("compare=hillis-steele,blelloch&input=3+1+7+0&step=2")
        expect(tab.caption).to_contain_text("Hillis-Steele is done after 5 additions")

        def export(path):
            tab.press("e")
            tab.click("path")
            tab.press("Control+a")
            tab.page.keyboard.type(path)
            name, contents = tab.download(lambda: tab.press("Enter"))
            expect(tab.words).not_to_contain_text("Cancel")
            return name, contents

        name, pdf = export("both.pdf")
        self.assertEqual(name, "both.pdf")
        text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout
        self.assertIn(b"Hillis-Steele", text)

        name, drawings = export("~/talk/both.svg")
        self.assertEqual(name, "both.zip")
        linux(
            "export",
            "hillis-steele",
            "blelloch",
            "--input=3 1 7 0",
            "--backend=cpu",
            "-o",
            "both.svg",
        )
        with zipfile.ZipFile(io.BytesIO(drawings)) as archive:
            self.assertEqual(
                {name: archive.read(name) for name in archive.namelist()},
                {path.name: path.read_bytes() for path in site.folder.glob("both-*.svg")},
            )
        self.assertIn(
            "ppt/presentation.xml", zipfile.ZipFile(io.BytesIO(export("a.pptx")[1])).namelist()
        )
        with zipfile.ZipFile(io.BytesIO(export("a.png")[1])) as archive:
            self.assertTrue(archive.read("a-00.png").startswith(b"\x89PNG"))

    def test_the_address_follows_the_user_and_back_returns(self):
        tab = self.new_tab()
        tab.open("show=blelloch&step=3", "Blelloch")
        tab.sees("stride 2 3 4 7 11 4 5 6 14")
        expect(tab.caption).to_contain_text("thread 0 writes s[7] = 11 + 14 = 25")
        tab.click("input")
        tab.press("Control+a")
        tab.page.keyboard.type("-5 2 9 1", delay=150)
        tab.press("Enter", "Home")
        tab.is_at("show=blelloch&input=-5+2+9+1")
        tab.click("tab:cost")
        tab.sees("elements")
        tab.page.go_back()
        tab.sees("input: -5 2 9 1")
        tab.page.go_back()
        tab.sees("input: 3 1 7 0 4 1 6 3")
        tab.is_at("show=blelloch&step=3")

    def test_a_bad_address_is_explained(self):
        tab = self.new_tab()
        for place, words in [
            ("show=bleloch", "did you mean blelloch?"),
            ("show=blelloch&input=1+seven", "seven"),
            ("show=blelloch&input=%", "has a %"),
            ("lesson=blelloch&pack=a.lesson", '"pack" cannot be given in an address'),
            ("bench&recorded", '"recorded" cannot be given in an address'),
            ("show=blelloch&help", "it names nothing to show"),
            ("open=absent.upsweep", "answered 404 for absent.upsweep"),
            ("lesson=https://upsweep.invalid/a.lesson", "is on another site"),
        ]:
            tab.open(place, "Parallel patterns")
            expect(tab.trouble).to_contain_text(words)
            tab.is_at(place)

    def test_files_open_by_address_and_by_drop(self):
        (site.folder / "week 1.md").write_text(LESSON)
        self.assertEqual(linux("lesson", "week 1.md", "--pack=week 1.lesson")[0], 0)
        self.assertEqual(linux("run", "sklansky", "--save=a.upsweep")[0], 0)
        tab = self.new_tab()
        tab.open("lesson=week+1.lesson", "The work is 11.")
        tab.is_at("lesson=week+1.lesson&page=1")
        tab.open("open=a.upsweep&step=2", "Sklansky")
        expect(tab.caption).to_contain_text("step 2 of")

        tab = self.new_tab()
        tab.open("", "Parallel patterns")
        tab.drop("mine.lesson", (site.folder / "week 1.lesson").read_bytes())
        tab.sees("The work is 11.")
        with tab.page.expect_file_chooser() as choosing:
            tab.click("Open a file")
        choosing.value.set_files(site.folder / "a.upsweep")
        tab.sees("Sklansky")
        name, saved = tab.download(lambda: tab.press("Control+s", "Enter"))
        (site.folder / name).write_bytes(saved)
        self.assertEqual(linux("export", f"--from={name}", "-o", "again.html")[0], 0)

    def test_numbers_are_dropped_as_a_spreadsheet_saves_them(self):
        tab = self.new_tab()
        tab.open("show=blelloch", "Blelloch")
        for last, encoding in enumerate(["utf-8", "utf-16-le", "utf-16-be"]):
            tab.drop(f"Größen {last}.csv", f"\ufeff5\r\n6\r\n{last}".encode(encoding))
            tab.sees(f"input: 5 6 {last}")

    def test_paste_and_an_input_method_type_in_a_field(self):
        tab = self.new_tab(permissions=["clipboard-read", "clipboard-write"])
        tab.open("show=blelloch", "Blelloch")
        tab.page.evaluate("navigator.clipboard.writeText('9 8 7')")
        tab.press("Control+v")
        tab.sees("input: 9 8 7")
        tab.press("Control+Shift+C")
        copied = tab.page.evaluate("navigator.clipboard.readText()")
        self.assertEqual(copied, 'upsweep show blelloch --input "9 8 7"')

        tab.press("e")
        tab.click("export title")
        browser = tab.context.new_cdp_session(tab.page)
        browser.send(
            "Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2}
        )
        browser.send("Input.insertText", {"text": "日本"})
        tab.sees("export title: 日本")
        expect(tab.notice).to_have_text("")

    def test_a_tablet_is_touched_and_turned(self):
        screen = {"width": 1180, "height": 820}
        tab = self.new_tab(viewport=screen, device_scale_factor=2, has_touch=True)
        tab.open("show=blelloch", "Blelloch")
        expect(tab.page.locator("#screen")).to_have_attribute("width", "2360")
        tab.page.touchscreen.tap(*tab.middle("Next step"))
        expect(tab.caption).to_contain_text("step 1 of")
        last_cell = tab.words.get_by_text("3 4 7 7 4 5 6 9")
        expect(last_cell).to_be_attached()
        tab.swipe([(400, 400), (440, 400)], [(220, 400), (620, 400)])
        expect(last_cell).not_to_be_attached()

        tab.open("screen=lessons", "Parallel patterns")
        before = tab.middle("lesson:blelloch")[1]
        tab.swipe([(500, 600)], [(500, 500)])
        tab.until(lambda: tab.middle("lesson:blelloch")[1] < before - 20)
        tab.page.set_viewport_size({"width": 820, "height": 1180})
        expect(tab.page.locator("#screen")).to_have_attribute("width", "1640")

    def test_a_figure_is_embedded(self):
        frame = '<iframe src="./#show=blelloch&step=3&present" width="800" height="450"></iframe>'
        (site.folder / "notes.html").write_text(frame)
        tab = self.new_tab()
        tab.page.goto(site.address + "notes.html")
        inside = tab.page.frame_locator("iframe")
        expect(inside.locator("#caption")).to_contain_text("step 3 of 7")
        expect(inside.locator("#words")).not_to_contain_text("Explore")
        inside.locator("#screen").press("ArrowRight")
        expect(inside.locator("#caption")).to_contain_text("step 4 of 7")

    def test_the_folder_is_small(self):
        self.assertLess(gzipped_bytes(FOLDER), MOST_BYTES)


if __name__ == "__main__":
    FOLDER, PROGRAM = Path(sys.argv[1]), Path(sys.argv[2]).resolve()
    with serve(FOLDER) as site:
        unittest.main(argv=[sys.argv[0], "-v", *(f"-k{name}" for name in sys.argv[3:])])
