import { t } from "../lib/i18n.js";
import { load } from "../lib/work.js";
import { onChange } from "../lib/work-storage.js";

/** How many of a lesson's `items` (ids, between spaces) the reader has solved. */
class LessonProgress extends HTMLElement {
  connectedCallback() {
    const lesson = this.getAttribute("lesson") ?? undefined;
    const items = this.getAttribute("items")?.match(/\S+/g);
    if (!items) return;
    const bar = Object.assign(document.createElement("progress"), { max: items.length });
    bar.setAttribute("aria-hidden", "true"); // The label says the same.
    const label = document.createElement("span");
    this.replaceChildren(bar, label);
    const show = () => {
      const count = items.filter((id) => load("solved", id, lesson)).length;
      bar.value = count;
      label.textContent = t("solved.count", { count, total: items.length });
    };
    show();
    onChange(show);
  }
}

customElements.define("lesson-progress", LessonProgress);
