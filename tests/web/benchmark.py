"""benchmark.py FOLDER PROGRAM [PART OF A ROW'S NAME]: measures the browser's version.

PROGRAM is a Release build for Linux. Times are the processor's, so that other load counts little.
Exits with 1 if a target is missed.
"""

import json
import resource
import statistics
import subprocess
import sys

from browsing import MOST_BYTES, Tab, gzipped_bytes, serve

LONGEST_FREEZE_MILLISECONDS = 100
MOST_TIMES_NATIVE = 3
REPEATS = 5
RUNS = [
    "run blelloch -n 1024",
    "run hillis-steele -n 1024",
    "run rank-sort -n 256",
    "run blelloch-global -n 4096",
    "run blelloch-global -n 2^20 --counts-only",
    "run reduce-tiled -n 2^20 --counts-only",
]


def visit(place, text, *keys):
    def work(tab):
        tab.open(place, text)
        for key in keys:
            tab.press(key)
            tab.page.wait_for_timeout(400)
            tab.sees(text)

    return work


def export(ending):
    def work(tab):
        tab.open("show=blelloch&n=16", "Blelloch")
        tab.press("e")
        tab.click("path")
        tab.press("Control+a")
        tab.page.keyboard.type(f"a.{ending}")
        tab.download(lambda: tab.press("Enter"))

    return work


def export_lesson(tab):
    tab.open("lesson=blelloch", "Lesson 9")
    tab.press("Shift+E")
    tab.sees("Cancel")
    tab.download(lambda: tab.press("Enter"))


STEPS = ["ArrowRight"] * 3
SESSIONS = {
    "start, and turn a lesson's pages": visit("lesson=blelloch", "Lesson 9", *["PageDown"] * 4),
    "compare and step, n = 1024": visit("compare=hillis-steele,blelloch&n=1024", "Steele", *STEPS),
    "run and step, n = 4096": visit("show=blelloch-global&n=4096", "step", *STEPS),
    "the largest run, radix-sort, n = 4096": visit("show=radix-sort&n=4096", "Radix", *STEPS),
    "open the threads and step": visit("show=blelloch&n=256", "Blelloch", "j", *STEPS),
    "measure a cost plot": visit("cost=hillis-steele,blelloch,blelloch-global", "elements"),
    **{f"export {ending}": export(ending) for ending in ("pdf", "pptx", "svg", "png")},
    "export a lesson's slides": export_lesson,
}


def longest_task(site, work, **options):
    """Of the page's thread, in milliseconds: by the processor, and by the clock."""
    tab = Tab(site, **options)
    site.browser.start_tracing(page=tab.page, categories=["toplevel", "devtools.timeline"])
    work(tab)
    events = json.loads(site.browser.stop_tracing())["traceEvents"]
    tab.context.close()
    call = next(
        event
        for event in events
        if site.address in str(event.get("args"))
        and "tdur" in event
        and event["name"] == "FunctionCall"
    )
    thread = call["pid"], call["tid"]
    tasks = [
        event for event in events if "tdur" in event and (event["pid"], event["tid"]) == thread
    ]
    return [max(task[kind] for task in tasks) / 1000 for kind in ("tdur", "dur")]


def native_milliseconds(program, words):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    before = used()
    subprocess.run([program, *words], capture_output=True, check=True)
    return used() - before


def browser_milliseconds(tab, meter, words):
    def used():
        metrics = meter.send("Performance.getMetrics")["metrics"]
        return 1000 * next(one["value"] for one in metrics if one["name"] == "ThreadTime")

    before = used()
    assert tab.printed(*words)["status"] == 0
    return used() - before


def median_of(measure, *arguments):
    return statistics.median(measure(*arguments) for _ in range(REPEATS))


def rows(folder, program, part):
    """Yields what was measured, the figure, the target and whether it is met."""
    size = gzipped_bytes(folder)
    yield "the whole folder, gzipped", f"{size / 1e6:.2f} MB", "3 MB", size <= MOST_BYTES
    with serve(folder) as site:
        sessions = [(name, work, 1) for name, work in SESSIONS.items()]
        sessions += [(f"{name}, at twice the density", work, 2) for name, work, _ in sessions[:2]]
        for name, work, density in sessions:
            if part in f"longest freeze: {name}":
                used, passed = longest_task(site, work, device_scale_factor=density)
                figure = f"{used:.0f} ms ({passed:.0f} by the clock)"
                yield (
                    f"longest freeze: {name}",
                    figure,
                    "100 ms",
                    used <= LONGEST_FREEZE_MILLISECONDS,
                )

        tab = Tab(site)
        tab.open("", "Parallel patterns")
        tab.start_printer()
        meter = tab.context.new_cdp_session(tab.page)
        meter.send("Performance.enable")
        starting = median_of(native_milliseconds, program, ["--version"])
        for command in (command for command in RUNS if part in command):
            words = [*command.split(), "--backend=cpu"]
            native = median_of(native_milliseconds, program, words) - starting
            used = median_of(browser_milliseconds, tab, meter, words)
            figure = f"{used / native:.1f} times native ({used:.0f} ms)"
            yield f"`{command}`", figure, "3 times", used <= MOST_TIMES_NATIVE * native


def main(folder, program, part=""):
    print("| what | measured | target |\n| --- | --- | --- |")
    status = 0
    for what, figure, target, is_met in rows(folder, program, part):
        print(f"| {what} | {figure} | {target}: {'met' if is_met else 'missed'} |", flush=True)
        status |= not is_met
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
