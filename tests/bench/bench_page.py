"""The lesson page itself: its weight, its steadiness, its demos' speed and its memory."""

import time
from pathlib import Path
from statistics import median

import psutil

from tests.bench.bench_startup import BROADBAND, PRESS_RUN
from tests.bench.throttled import Line, serve
from tests.bench.visits import LESSON, QUICK, browser_page, stock_path, table, workbench

REPEATS = 40 if QUICK else 200
CHANGES = 5 if QUICK else 15
GAUGES = Path(__file__).with_name("gauges.js").read_text()


def renderer_megabytes():
    """PSS of the page's process, where its workers live too. Only Linux reports it."""
    time.sleep(3)  # Let the collector have its turn.
    children = psutil.Process().children(recursive=True)
    renderers = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    memories = [renderer.memory_full_info() for renderer in renderers]
    return max(getattr(memory, "pss", memory.uss) for memory in memories) / 1e6


def go_through_lesson(page):
    """Changes each demo and runs each cell, in order. Returns each demo's redraw times in ms."""
    redraws = {}
    for element in page.locator("[id^=demo-], code-cell:not(graded-exercise *)").all():
        element.scroll_into_view_if_needed()
        name = element.get_attribute("id")
        if not name.startswith("demo-"):
            page.evaluate("(id) => pressRun(id)", name)
        elif element.locator("number-field input, input[type=range]").count():
            _, *times = (
                element.evaluate("(demo, n) => redraw(demo, n)", n) for n in range(CHANGES + 1)
            )
            redraws[name.removeprefix("demo-")] = times  # The first change waited for Python.
    return redraws


def main():
    line = Line(*BROADBAND)
    with workbench() as (site, playwright), serve(site, line) as url:
        with browser_page(playwright) as page:
            page.goto(url + stock_path("slopes"))
            page.evaluate("() => finished")
            stock_memory = renderer_megabytes()

        with browser_page(playwright) as page:
            line.sent = 0
            page.add_init_script(PRESS_RUN + GAUGES)
            page.goto(url + LESSON, wait_until="networkidle")
            page.locator("shape-stepper [data-action=next]").click()
            weight = line.sent
            shift = page.evaluate("() => gauges.shift")
            redraws = go_through_lesson(page)
            blocked = page.evaluate("() => gauges.longestTask")
            memory = [renderer_megabytes()]
            for _ in range(2):
                for run in range(REPEATS // 2):
                    page.evaluate("(id) => pressRun(id)", "forward" if run % 5 else "slopes")
                memory.append(renderer_megabytes())

    rows = [
        ["bytes until the lesson reads and a stepper steps", f"{weight / 1000:.0f} KB", "250 KB"],
        ["layout shift while it loads", f"{shift:.4f}", "0"],
        *(
            [f"redraw of {name}: median, worst", f"{median(ms):.0f} ms, {max(ms):.0f} ms", "50 ms"]
            for name, ms in redraws.items()
        ),
        ["longest main-thread task", f"{blocked:.0f} ms" if blocked else "under 50 ms", "100 ms"],
        [
            "memory after every demo and cell",
            f"{memory[0]:.0f} MB",
            f"stock: {stock_memory:.0f} MB",
        ],
        [
            f"memory after {REPEATS // 2} and {REPEATS} more runs",
            f"{memory[1]:.0f} MB, {memory[2]:.0f} MB",
            "no growth",
        ],
    ]
    table(f"The page {LESSON}, 360 px wide", ["measure", "Bhaj", "limit"], rows)
