// Checks a function in pasted code. templates/blocks/checker.html writes its children.
import { html, nothing, render } from "lit";
import * as v from "valibot";
import { Choices } from "../checker/choices.js";
import { choicesView } from "../checker/choices-view.js";
import { ReportView } from "../checker/report.js";
import { checkRequest, Survey, surveyRequest } from "../checker/requests.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { embeddedData, savesData } from "../lib/page.js";
import { reader } from "../runtime/python.js";
import "./code-cell.js";

const PAUSE_MS = 500;

class CodeChecker extends HTMLElement {
  #data = embeddedData(this);
  #cell = /** @type {import("./code-cell.js").CodeCell} */ (this.#part("code-cell"));
  #report = new ReportView(this.#part(".check-report"), this.#cell, this.dataset.pages);
  #choices = new Choices(this.id, this.#data, () => this.#draw());
  #timer = 0;
  #isReading = false;

  constructor() {
    super();
    const cell = this.#cell;
    cell.runArguments = () => surveyRequest(cell.source, this.#choices.functionName);
    cell.addEventListener("cell-finish", () => this.#afterRun());
    cell.addEventListener("cell-start", () => this.#draw());
    cell.addEventListener("cell-edit", () => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#propose(), PAUSE_MS);
    });
    this.#part("[data-action=example]").addEventListener("click", () => {
      this.#choices.clear();
      cell.source = this.#data.example;
      this.#propose();
    });
    this.#draw();
  }

  /** Fills the menus, by reading the code and without running it. */
  async #propose() {
    const { source, execution } = this.#cell;
    clearTimeout(this.#timer);
    if (!source.trim()) return this.#choices.clear();
    if (this.#isReading || execution?.isBusy || (savesData() && !reader.ready)) return;
    this.#isReading = true;
    this.#draw();
    const request = surveyRequest(source, this.#choices.functionName);
    // Check reads the code again, and it is Check that reports a failure.
    const reply = await reader
      .call("bhaj.kernel:run", request, { source: request.source })
      .catch(() => undefined);
    this.#isReading = false;
    if (source !== this.#cell.source) this.#propose();
    else if (v.is(Survey, reply?.result)) this.#choices.adopt(reply.result);
    this.#draw();
  }

  #afterRun() {
    const { request, outcome } = this.#cell.execution ?? {};
    const { code } = /** @type {any} */ (request).then_arguments ?? {};
    const survey = outcome?.result;
    if (code === undefined || !v.is(Survey, survey)) return this.#report.showOutcome();
    // Code that came while Python was starting has not been asked to run.
    if (code !== this.#cell.source) return this.#propose();
    this.#choices.adopt(survey);
    if (survey.chosen && survey.chosen !== this.#choices.functionName) return this.#cell.run();
    // Code that is not Python is run for the sake of the cell's explanation of the error.
    if (survey.problem && survey.program) return this.#cell.run({ source: survey.program });
    if (survey.problem) return this.#report.showProblem(survey.problem);
    if (this.#choices.task) return this.#cell.run(checkRequest(survey.program, this.#choices));
    this.#report.showProblem(t("checker.which_task", { name: survey.chosen }));
    this.#part("[name=task]").focus();
  }

  #draw() {
    const choose = (/** @type {string} */ field, /** @type {string} */ value) => {
      this.#choices.choose(field, value);
      this.#report.markStale(true);
    };
    const isWaiting = this.#isReading && !reader.ready && !this.#cell.execution?.isBusy;
    const again = html`<button class="no-print" data-action="check" @click=${() => this.#cell.run()}>
      ${icon("play")} ${t("checker.with_choices")}
    </button>`;
    render(
      html`${choicesView(this.#choices, choose)} ${this.#choices.functions.length ? again : nothing}
      ${isWaiting ? html`<python-progress worker="reader"></python-progress>` : nothing}`,
      this.#part(".checker-choices"),
    );
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.querySelector(selector));
  }
}

customElements.define("code-checker", CodeChecker);
