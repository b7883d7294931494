// Fills a cell's <output> as a run goes on. Text only ever becomes text nodes.
import { html, render } from "lit";
import { t } from "../lib/i18n.js";

// Above the kernel's own limits: these hold against code that gets round it.
const MAX_CHARACTERS = 210_000;
const MAX_LINES = 7_000;
const MAX_FIGURES = 40;
const MAX_BLOCKS = 400;
const LINES_SHOWN_WHOLE = 80;
const DRAW_EVERY_MS = 50;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

export class OutputView {
  figures = 0;
  #characters = 0;
  #lines = 0;
  #kind = "";
  #pending = "";
  #timer = 0;
  #heading = create("span", { className: "cell-message" });

  /** @param {HTMLOutputElement} element */
  constructor(element) {
    this.element = element;
    this.builtIn = [...element.childNodes];
  }

  /** Puts back what the build wrote. */
  restore() {
    this.element.classList.remove("long");
    this.element.replaceChildren(...this.builtIn);
  }

  /** Empties the output but holds its height, so that the page below stays still. */
  begin() {
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
    this.element.replaceChildren();
    this.figures = this.#characters = this.#lines = 0;
  }

  end() {
    this.#draw();
    this.element.style.minHeight = "";
  }

  /** @param {import("./protocol.js").OutputEvent} event */
  add(event) {
    if (event.kind === "cut") this.say(t("cell.cut"));
    if (event.kind === "figure" && ++this.figures <= MAX_FIGURES) this.#addFigure(event);
    if ("text" in event) this.#addText(event.kind, event.text);
  }

  /** @param {string} message From the page, not from the code. */
  say(message) {
    this.#append(create("span", { className: "cell-message", textContent: message }));
  }

  /** @param {string} message Why a run never began. It goes above the old output, in view. */
  sayFirst(message) {
    this.#heading.textContent = message;
    if (message) this.element.prepend(this.#heading);
    else this.#heading.remove();
  }

  /** @param {import("lit").TemplateResult} template */
  show(template) {
    this.#draw();
    const block = this.element.appendChild(create("span", { className: "cell-block" }));
    render(template, block);
    return block;
  }

  /**
   * Python's input().
   * @param {string} prompt
   * @param {AbortSignal} signal
   * @returns {Promise<string>}
   */
  ask(prompt, signal) {
    return new Promise((resolve) => {
      const submit = (/** @type {Event} */ event) => {
        event.preventDefault();
        block.remove();
        resolve(field.value);
      };
      const block = this.show(html`<form class="cell-input" @submit=${submit}>
        <label>${prompt || t("cell.input")}
          <input autocomplete="off" autocapitalize="off" maxlength="10000">
        </label>
        <button>${t("cell.send")}</button>
      </form>`);
      const field = /** @type {HTMLInputElement} */ (block.querySelector("input"));
      signal.addEventListener("abort", () => block.remove());
      field.focus();
    });
  }

  /** @param {Extract<import("./protocol.js").OutputEvent, {kind: "figure"}>} figure */
  #addFigure({ png, width, height, labels, shaded }) {
    const number = this.figures;
    const alt = labels ? t("cell.figure_with", { number, labels }) : t("cell.figure", { number });
    const src = `data:image/png;base64,${png}`;
    this.#append(create("img", { src, width, height, alt, className: shaded ? "shaded" : "" }));
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  #addText(kind, text) {
    if (this.#characters >= MAX_CHARACTERS) return;
    if (kind !== this.#kind) this.#draw();
    const lines = text
      .slice(0, MAX_CHARACTERS - this.#characters)
      .split("\n", MAX_LINES - this.#lines);
    const kept = lines.join("\n");
    this.#kind = kind;
    this.#pending += kept;
    this.#lines += lines.length - 1;
    this.#characters += kept.length;
    this.#timer ||= window.setTimeout(() => this.#draw(), DRAW_EVERY_MS);
    if (kept.length < text.length) {
      this.#characters = MAX_CHARACTERS;
      this.say(t("cell.cut"));
    }
  }

  /** @param {Element} block */
  #append(block) {
    this.#draw();
    if (this.element.childElementCount < 2 * MAX_BLOCKS) this.element.append(block);
  }

  #draw() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#pending) return;
    let block = this.element.lastElementChild;
    // Text that keeps changing stream shares one block in the end.
    const isFull = this.element.childElementCount >= MAX_BLOCKS;
    if (!block?.matches(isFull ? "samp" : `samp.${this.#kind}`)) {
      block = this.element.appendChild(create("samp", { className: this.#kind, tabIndex: 0 }));
    }
    this.element.classList.toggle("long", this.#lines > LINES_SHOWN_WHOLE);
    block.append(this.#pending);
    this.#pending = "";
  }
}
