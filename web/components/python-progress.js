import { html } from "lit";
import { PageElement } from "../lib/element.js";
import { t } from "../lib/i18n.js";
import { demos, formatSize, reader } from "../runtime/python.js";

/** <python-progress worker="demos|reader"> says what Python is waiting for. */
class PythonProgress extends PageElement {
  #redraw = () => this.requestUpdate();

  get #worker() {
    return this.getAttribute("worker") === "demos" ? demos : reader;
  }

  connectedCallback() {
    super.connectedCallback();
    this.#worker.addEventListener("change", this.#redraw);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#worker.removeEventListener("change", this.#redraw);
  }

  render() {
    const { loaded, total } = this.#worker.progress;
    const counting = loaded !== undefined && loaded < total;
    const label = counting || loaded === undefined ? t("python.downloading") : t("python.starting");
    const amount = counting
      ? t("python.amount", { loaded: formatSize(loaded), total: formatSize(total) })
      : loaded === undefined
        ? formatSize(total)
        : "";
    // Only the label is announced: the amount changes many times a second.
    return html`
      <span role="status">${label}</span>
      <span class="muted" aria-live="off">${amount}</span>
      ${
        counting
          ? html`<progress aria-label=${label} aria-valuetext=${amount} max=${total} value=${loaded}></progress>`
          : html`<progress aria-label=${label}></progress>`
      }
    `;
  }
}

customElements.define("python-progress", PythonProgress);
