// What is said about a run once it is over.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { t } from "../lib/i18n.js";
import { tensorsView } from "./tensors.js";

/** @typedef {import("./protocol.js").Outcome} Outcome */

const SPOKEN_CHARACTERS = 300;

/** @param {Outcome | undefined} outcome */
export const findingsView = (outcome) =>
  html`${guard([outcome], () =>
    outcome
      ? [
          outcome.notes.map((note) => html`<p class="cell-message">${note}</p>`),
          tensorsView(outcome.arrays),
        ]
      : nothing,
  )}`;

/**
 * For a screen reader.
 * @param {Outcome | undefined} outcome
 * @param {import("./output.js").OutputView} output
 */
export function summary(outcome, { element, figures }) {
  const { error, notes = [] } = outcome ?? {};
  const printed = element.textContent.slice(0, SPOKEN_CHARACTERS);
  const result = error
    ? [`${error.type}: ${error.message}`, error.explanation]
    : [t("cell.done"), printed, figures ? t("cell.figures", { count: figures }) : ""];
  return [...result, ...notes].join(" ");
}
