// Presses a cell's Run button the moment that there is one. Resolves, with the page's clock, once
// the whole output is shown.
window.pressRun = (id) =>
  new Promise((resolve, reject) => {
    let pressed = false;
    const look = async () => {
      const cell = document.getElementById(id);
      const button = cell?.querySelector("[data-action=run]");
      if (button && !pressed) {
        pressed = true;
        button.click();
      } else if (pressed && ["done", "error"].includes(cell.dataset.state)) {
        watcher.disconnect();
        if (cell.dataset.state === "error") return reject(new Error(cell.textContent));
        await Promise.all([...cell.querySelectorAll("output img")].map((image) => image.decode()));
        resolve(performance.now());
      }
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
    look();
  });
