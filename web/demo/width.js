/** Keeps `value` at the width of a part of `host`, in a picture's units (see plot.js). */
export class Width {
  value = 300;

  /**
   * @param {import("lit").LitElement} host
   * @param {string} selector A part that `host` always draws.
   */
  constructor(host, selector) {
    const part = () => /** @type {HTMLElement} */ (host.querySelector(selector));
    const measure = () => {
      const fontSize = Number.parseFloat(getComputedStyle(part()).fontSize);
      const width = Math.round((16 * part().clientWidth) / fontSize);
      if (!width || width === this.value) return;
      this.value = width;
      host.requestUpdate();
    };
    // Drawing changes the part's height, which must not happen inside the observer's callback.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    let observed = false;
    host.addController({
      hostUpdated() {
        if (observed) return;
        observed = true;
        observer.observe(part());
        measure();
      },
    });
  }
}
