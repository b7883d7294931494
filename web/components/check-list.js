import { t } from "../lib/i18n.js";
import { load, save, watch } from "../lib/work.js";
import { Task } from "../tasks/task.js";

/** Each tick is a record of its own, so that ticks made in two tabs add up. */
class CheckList extends Task {
  connectedCallback() {
    const boxes = [...this.querySelectorAll("input")];
    const count = () => {
      const values = { count: boxes.filter((box) => box.checked).length, total: boxes.length };
      this.find(".checklist-count").textContent = t("checklist.count", values);
    };
    for (const box of boxes) {
      const show = (/** @type {unknown} */ ticked) => {
        box.checked = ticked === true;
        count();
      };
      show(load("tick", box.id));
      watch("tick", box.id, show);
      box.addEventListener("change", () => {
        save("tick", box.id, box.checked);
        count();
      });
    }
  }
}

customElements.define("check-list", CheckList);
