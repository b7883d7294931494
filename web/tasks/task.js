// What quizzes, practice, checklists and prompts have in common. The build writes their markup.
import { announce } from "../lib/announce.js";
import { load, save, watch } from "../lib/work.js";

export class Task extends HTMLElement {
  /**
   * @template {HTMLElement} [T=HTMLElement]
   * @param {string} selector
   */
  find(selector) {
    return /** @type {T} */ (this.querySelector(selector));
  }

  /**
   * @param {string} action
   * @param {() => void} handler
   */
  onAction(action, handler) {
    this.find(`[data-action=${action}]`).addEventListener("click", handler);
  }

  /**
   * Shows what is saved, now and whenever another tab or an import changes it.
   * @param {import("../lib/work-format.js").Kind} kind
   * @param {(value: any) => void} show
   */
  follow(kind, show) {
    show(load(kind, this.id));
    watch(kind, this.id, show);
  }

  followSolved() {
    this.follow("solved", (solved) => {
      this.find(".task-solved").hidden = !solved;
    });
  }

  markSolved() {
    save("solved", this.id, true);
    this.find(".task-solved").hidden = false;
  }

  /**
   * @param {"good" | "bad" | "warn"} tone
   * @param {string} heading
   * @param {...(Node | string)} detail
   */
  showVerdict(tone, heading, ...detail) {
    const verdict = this.find(".task-verdict");
    const sign = { good: "✓ ", bad: "✗ ", warn: "" }[tone];
    const strong = Object.assign(document.createElement("strong"), { textContent: sign + heading });
    verdict.replaceChildren(strong, " ", ...detail);
    verdict.className = `task-verdict answer-key notice ${tone}`;
    verdict.hidden = false;
    return verdict;
  }
}

/** @param {HTMLElement} feedback */
export const speak = (feedback) => announce(feedback.textContent.replace(/^\s*[✓✗]/, "").trim());
