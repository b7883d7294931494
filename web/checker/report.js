// Draws what bhaj.checks.page reports. It comes from the reader's worker, so it is not trusted.
import { html, nothing, render } from "lit";
import * as v from "valibot";
import { announce } from "../lib/announce.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { siteUrl } from "../lib/page.js";

const text = v.pipe(v.string(), v.maxLength(20_000));
const Row = v.tuple([v.picklist(["input", "expected", "actual"]), text, text]);
const Finding = v.object({
  code: text,
  title: text,
  explanation: text,
  example: v.pipe(v.array(Row), v.maxLength(50)),
  link: v.nullable(text),
});
const Report = v.object({
  passed: v.boolean(),
  summary: text,
  findings: v.pipe(v.array(Finding), v.maxLength(50)),
  notes: v.pipe(v.array(text), v.maxLength(50)),
});
const Problem = v.object({ problem: text });

export class ReportView {
  /** The code that the report on show is about. */
  #source = "";

  /**
   * @param {HTMLElement} element
   * @param {import("../components/code-cell.js").CodeCell} cell Whose runs end in a report.
   * @param {string} [pages] The pages that a finding may link to, between spaces.
   */
  constructor(element, cell, pages = "") {
    this.element = element;
    this.cell = cell;
    this.pages = pages.split(" ");
    cell.addEventListener("cell-start", () => {
      this.#source = cell.source;
      this.markStale(true);
    });
    cell.addEventListener("cell-edit", () => this.markStale(cell.source !== this.#source));
  }

  /** Shows how the cell's last run ended, and gives the report if there is one. */
  showOutcome() {
    const result = this.cell.execution?.outcome?.result;
    if (v.is(Report, result)) {
      this.#show(this.#reportView(result));
      announce([result.summary, ...result.findings.map(({ title }) => title)].join(" "));
      return result;
    }
    if (v.is(Problem, result)) this.showProblem(result.problem);
    else render(nothing, this.element); // The cell says why.
  }

  /** @param {string} problem Why nothing could be checked. */
  showProblem(problem) {
    this.#show(html`<p class="notice warn check-problem">${problem}</p>`);
    announce(problem);
  }

  /** @param {boolean} isStale */
  markStale(isStale) {
    this.element.toggleAttribute("data-stale", isStale);
  }

  /** @param {unknown} view */
  #show(view) {
    render(view, this.element);
    this.markStale(this.cell.source !== this.#source);
    // The buttons stick to the foot of the screen, so that on a phone the verdict is often below it.
    if (this.cell.matches(":focus-within") && !this.cell.querySelector(".cm-focused"))
      this.element.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** @param {v.InferOutput<typeof Report>} report */
  #reportView({ passed, summary, findings, notes }) {
    return html`
      <p class="notice check-summary ${passed ? "good" : "bad"}" data-passed=${passed}>
        ${icon(passed ? "check" : "cross")}
        <span><strong>${summary}</strong> <span class="check-stale">${t("report.stale")}</span></span>
      </p>
      ${findings.map((finding) => this.#findingView(finding))}
      ${notes.map((note) => html`<p class="check-note muted">${note}</p>`)}`;
  }

  /** @param {v.InferOutput<typeof Finding>} finding */
  #findingView({ code, title, explanation, example, link }) {
    const isOurs = link && this.pages.includes(link.split("#")[0]);
    const rows = example.map(
      ([kind, label, value]) => html`<div class=${kind}>
        <dt>${label}</dt>
        <dd tabindex=${value.split("\n").some(isLong) ? 0 : nothing}><samp>${value}</samp></dd>
      </div>`,
    );
    return html`<div class="check-finding" data-code=${code}>
      <p class="check-title">${title}</p>
      <p>${withCode(explanation)}</p>
      ${rows.length ? html`<dl>${rows}</dl>` : nothing}
      ${isOurs ? html`<a href=${siteUrl(link)}>${t("report.read")}</a>` : nothing}
    </div>`;
  }
}

/** @param {string} line Long enough to scroll on a phone, which the keyboard must be able to do. */
const isLong = (line) => line.length > 18;

/** @param {string} words With code between backticks. */
const withCode = (words) =>
  words.split("`").map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece));
