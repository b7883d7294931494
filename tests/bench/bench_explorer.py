"""How often the region explorer redraws a 3×16 network while a control is dragged."""

import threading

from tests.bench.visits import LESSON, browser_page, table, workbench

from bhaj.site.server import make_server

SECONDS = 4

# Moves a slider on every animation frame, and counts the frames whose picture is a new one.
DRAG = """async (explorer, [name, seconds]) => {
  const slider = explorer.querySelector(`[name=${name}]`);
  const [low, span] = [Number(slider.min), slider.max - slider.min + 1];
  const picture = () => explorer.querySelector(".region-chosen").getAttribute("d");
  const start = performance.now();
  let [redraws, before] = [0, picture()];
  for (let move = 0; performance.now() - start < 1000 * seconds; move++) {
    slider.value = low + (move % span);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
    redraws += picture() !== before;
    before = picture();
  }
  return (1000 * redraws) / (performance.now() - start);
}"""


def main() -> None:
    with workbench() as (site, playwright), make_server(site, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with browser_page(playwright) as page:
            page.goto(f"http://127.0.0.1:{server.server_port}/{LESSON}")
            rows = list(frame_rates(page))
        server.shutdown()
    table("The region explorer, 3×16, while dragging", ["inputs", "control", "frames/s"], rows)


def frame_rates(page):
    explorer = page.locator("region-explorer")
    explorer.locator("[name=width]").fill("16")
    for inputs in "2", "1":
        explorer.locator(f"[data-name=inputs] [value='{inputs}']").click()
        for name in "region", "layers", "seed":
            explorer.locator("[name=layers]").fill("3")
            page.wait_for_selector("region-explorer[data-state=ready]")
            explorer.locator(".demo-figure").scroll_into_view_if_needed()
            yield [inputs, name, f"{explorer.evaluate(DRAG, [name, SECONDS]):.0f}"]
