// A cell whose every run is graded. templates/blocks/graded.html writes its children.
import { ReportView } from "../checker/report.js";
import { andThen } from "../checker/then.js";
import { embeddedData } from "../lib/page.js";
import { save } from "../lib/work.js";
import { Task } from "../tasks/task.js";
import "./code-cell.js";

class GradedExercise extends Task {
  constructor() {
    super();
    const cell = /** @type {import("./code-cell.js").CodeCell} */ (this.find("code-cell"));
    const report = new ReportView(this.find(".check-report"), cell, this.dataset.pages);
    const declaration = embeddedData(this);
    cell.runArguments = () => andThen("grade", { declaration });
    cell.addEventListener("cell-finish", () => {
      // Code from a link may be someone else's answer.
      if (report.showOutcome()?.passed && !cell.linked) this.markSolved();
    });
    this.followSolved();
    this.#keepHints();
  }

  /** The stylesheet offers each hint only once the one before it is open. */
  #keepHints() {
    const hints = [...this.querySelectorAll("details")].filter((d) => d.matches(".graded-hint"));
    let shown = 0;
    this.follow("hints", (count = 0) => {
      shown = Math.min(count, hints.length);
      for (const [index, hint] of hints.entries()) hint.open = index < shown;
    });
    for (const hint of hints) {
      hint.addEventListener("toggle", () => {
        const before = shown;
        shown = [...hints, undefined].findIndex((other) => !other?.open);
        for (const later of hints.slice(shown)) later.open = false;
        if (shown !== before) save("hints", this.id, shown);
      });
    }
  }
}

customElements.define("graded-exercise", GradedExercise);
