const MARGIN = 8;

/** The page's glossary. It shows a meaning beside a marked term on hover, focus or tap. */
class GlossaryTerms extends HTMLElement {
  #tip = document.createElement("div");
  #closing = 0;

  connectedCallback() {
    // A screen reader already has the meaning, from the term's aria-describedby.
    Object.assign(this.#tip, { className: "term-tip", popover: "manual", ariaHidden: "true" });
    this.append(this.#tip);
    for (const type of ["pointerover", "focusin", "click"]) {
      document.addEventListener(type, (event) => this.#follow(event));
    }
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#hide());
  }

  /** @param {Event} event */
  #follow(event) {
    const target = /** @type {Element} */ (event.target);
    const term = target.closest("a.term");
    clearTimeout(this.#closing);
    if (term) {
      if (event.type === "click") event.preventDefault();
      this.#show(term);
    } else if (!this.#tip.contains(target)) {
      // The delay lets a pointer cross from the term to its meaning.
      this.#closing = window.setTimeout(() => this.#hide(), event.type === "pointerover" ? 250 : 0);
    }
  }

  /** @param {Element} term */
  #show(term) {
    const meaning = document.getElementById(term.getAttribute("aria-describedby") ?? "");
    const name = document.createElement("strong");
    name.textContent = meaning?.previousElementSibling?.textContent ?? "";
    this.#tip.replaceChildren(name, ...(meaning?.cloneNode(true).childNodes ?? []));
    for (const link of this.#tip.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    this.#tip.togglePopover(true);

    const { width, height } = this.#tip.getBoundingClientRect();
    const { left, top, bottom } = term.getBoundingClientRect();
    const x = Math.min(left, document.documentElement.clientWidth - width - MARGIN);
    const y = bottom + height + MARGIN < innerHeight ? bottom + 4 : top - height - 4;
    this.#tip.style.inset = `${y + scrollY}px auto auto ${Math.max(x, MARGIN) + scrollX}px`;
  }

  #hide() {
    this.#tip.togglePopover(false);
  }
}

customElements.define("glossary-terms", GlossaryTerms);
