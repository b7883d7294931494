"""How soon the lab learns the spirals while it draws, and how it copes with its largest case."""

from statistics import median

import numpy as np
from tests.bench.throttled import Line, serve
from tests.bench.visits import browser_page, table, workbench

SEEDS = range(7)
SECONDS = 4

# Presses Train, and watches the page itself: a frame counts when the screen shows a new step.
WATCH = """async ({ seconds, goal }) => {
  const app = document.querySelector("lab-app");
  const button = app.querySelector("[data-action=play]");
  const start = performance.now();
  let [frames, step, last, stall] = [0, app.dataset.step, start, 0];
  button.click();
  for (;;) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    [stall, last] = [Math.max(stall, now - last), now];
    if (app.dataset.step !== step) [frames, step] = [frames + 1, app.dataset.step];
    const accuracy = parseFloat(app.querySelector("[data-part=train] td:last-child").textContent);
    if (accuracy < goal && now - start < seconds * 1000) continue;
    button.click();
    return { seconds: (now - start) / 1000, steps: +step, frames, stall, accuracy };
  }
}"""


def settle(page):
    page.locator("lab-app[data-state=ready]").wait_for()


def spirals(page):
    runs = []
    for seed in SEEDS:
        page.fill("[name=seed]", str(seed))
        page.click("lab-app [data-action=reset]")
        settle(page)
        page.locator("lab-picture").scroll_into_view_if_needed()
        runs.append(page.evaluate(WATCH, {"seconds": SECONDS, "goal": 98}))
        settle(page)
    figures = [
        (run["seconds"] if run["accuracy"] >= 98 else np.inf, run["steps"], rate(run, "frames"))
        for run in runs
    ]
    rows = [*zip(map(str, SEEDS), figures, strict=True)]
    rows.append(("median", [median(column) for column in zip(*figures, strict=True)]))
    table(
        "Two spirals, from Train to 98% (target: a median of 1 s, at 30 frames a second)",
        ["seed", "time", "steps", "frames a second"],
        [[name, f"{time:.2f} s", str(steps), f"{fps:.0f}"] for name, (time, steps, fps) in rows],
    )


def rate(run, what):
    return run[what] / run["seconds"]


def load_rows(page, count):
    """Seconds from choosing the file to a usable preview."""
    X = np.random.default_rng(0).normal(size=(count, 2)).round(4)
    text = "".join(f"{a},{b},{int(a * b > 0)}\n" for a, b in X)
    page.click(".lab-datasets [value=table]")
    start = page.evaluate("performance.now()")
    file = {"name": "rows.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.set_input_files("input[name=table]", file)
    page.get_by_text(f"{count:,} points, in").wait_for()
    seconds = (page.evaluate("performance.now()") - start) / 1000
    page.click("[data-action=use]")
    return f"{seconds:.2f} s"


def large_cases(page):
    rows = []
    for count, depth, width in [(5000, 3, 8), (50_000, 3, 8), (50_000, 10, 32)]:
        reading = load_rows(page, count) if depth == 3 else ""
        page.fill("[name=depth]", str(depth))
        page.fill("[name=width]", str(width))
        settle(page)
        page.locator("lab-picture").scroll_into_view_if_needed()
        run = page.evaluate(WATCH, {"seconds": SECONDS, "goal": 101})
        speeds = [f"{rate(run, what):.0f}" for what in ("steps", "frames")]
        rows.append(
            [f"{count:,}", f"{depth} × {width}", reading, *speeds, f"{run['stall']:.0f} ms"]
        )
    header = ["rows", "network", "reading", "steps a second", "frames a second", "longest stall"]
    table("The lab on a reader's table", header, rows)


def main():
    with (
        workbench() as (site, playwright),
        serve(site, Line(1000, 0)) as url,
        browser_page(playwright) as page,
    ):
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(f"{url}en/lab/")
        page.click("[data-fold=network] > summary")
        spirals(page)
        large_cases(page)
