// A cell's code on the screen: the build's listing at first, and the editor once it is wanted.
import { t } from "../lib/i18n.js";

export class CodeView {
  /** @type {import("../editor/editor.js").Editor | undefined} */
  editor;
  /** @type {number | null} */
  #errorLine = null;
  #source;
  #options;
  #highlighted;

  /**
   * @param {HTMLElement} element
   * @param {string} original
   * @param {{namesUrl?: string, onChange: (source: string) => void, onRun: () => void,
   *   onEnter: () => void, onFailure: (message: string) => void}} options
   */
  constructor(element, original, options) {
    this.element = element;
    this.original = this.#source = original;
    this.#options = options;
    const find = (/** @type {string} */ selector) =>
      /** @type {HTMLElement} */ (element.querySelector(selector));
    this.listing = find(".cell-listing");
    this.numbers = find(".cell-numbers");
    this.text = find("code");
    this.#highlighted = [...this.text.childNodes];

    this.listing.addEventListener("click", (event) => {
      if (getSelection()?.isCollapsed) this.enter({ x: event.clientX, y: event.clientY });
    });
    this.listing.addEventListener("focus", () => {
      if (this.listing.matches(":focus-visible")) this.enter();
    });
    this.listing.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      if (event.ctrlKey || event.metaKey || event.shiftKey) options.onRun();
      else this.enter();
    });
  }

  /** @param {string} source */
  show(source) {
    if (source === this.#source) return;
    this.#source = source;
    this.#errorLine = null;
    if (this.editor) this.editor.source = source;
    // The listing is kept up for printing: the editor draws only the lines that are on screen.
    this.text.replaceChildren(...(source === this.original ? this.#highlighted : [source]));
    this.numbers.textContent = source
      .split("\n")
      .map((_, index) => index + 1)
      .join("\n");
  }

  /** @param {number | null} line */
  markLine(line) {
    this.#errorLine = line;
    if (this.editor) this.editor.markLine(line);
    else if (line) this.load();
  }

  /** @param {{x: number, y: number}} [point] */
  async enter(point) {
    const editor = await this.load();
    if (!editor) this.#options.onFailure(t("editor.failed"));
    else if (point) editor.focus(point);
  }

  /** Swaps the listing for the editor. Gives nothing if it could not be downloaded. */
  async load() {
    const module = await import("../editor/editor.js").catch(() => undefined);
    // Reading CodeMirror and starting it are each long enough for one task.
    if (!this.editor) await new Promise((resolve) => setTimeout(resolve));
    if (this.editor || !module) return this.editor;
    const hadFocus = this.listing.matches(":focus");
    const scrolled = this.listing.scrollLeft;
    const parent = Object.assign(document.createElement("div"), { className: "cell-editor" });
    parent.addEventListener("focusin", this.#options.onEnter);
    this.listing.before(parent);
    const label = this.listing.getAttribute("aria-label") ?? "";
    this.editor = module.createEditor({ ...this.#options, parent, label, source: this.#source });
    this.editor.markLine(this.#errorLine);
    this.editor.scrollSideways(scrolled);
    if (hadFocus) this.editor.focus();
    return this.editor;
  }
}
