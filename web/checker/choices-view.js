// The menus of the checker page.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { t } from "../lib/i18n.js";

/** @typedef {import("./choices.js").Choices} Choices */

/** @param {string} task */
function taskName(task) {
  const [name, derivative] = task.split(/_(?=derivative$)/);
  const label = t(`checker.names.${name}`);
  return derivative ? t("checker.derivative", { name: label }) : label;
}

/**
 * @param {Choices} choices
 * @param {(field: string, value: string) => void} onChoose
 */
export function choicesView(choices, onChoose) {
  const { functions, known, task } = choices;

  /** @type {(field: string, chosen: string, options: string[][]) => unknown} */
  const menu = (field, chosen, options) => html`<label>
    <span>${t(`checker.fields.${field}`)}</span>
    <select
      name=${field}
      ?disabled=${!functions.length}
      @change=${(/** @type {any} */ event) => onChoose(field, event.target.value)}
    >
      ${options.map(
        ([value, label]) =>
          html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
      )}
    </select>
  </label>`;

  const signatures = functions.map((f) => [f.name, `${f.name}(${f.parameters.join(", ")})`]);
  const named = (/** @type {string[]} */ names) => names.map((name) => [name, taskName(name)]);
  const unknown = task ? [] : [["", functions.length ? t("checker.choose") : "—"]];
  const either = task === "dense" ? [["", t("checker.relu_or_none")]] : [];
  const conventions = known.conventions.map((name) => [name, t(`checker.conventions.${name}`)]);
  const weightMenus = () => [
    menu("convention", choices.convention, conventions),
    menu("activation", choices.activation, [...either, ...named(known.activations)]),
  ];
  return html`
    ${menu("function", choices.functionName, functions.length ? signatures : [["", "—"]])}
    ${menu("task", task, [...unknown, ...named(known.tasks)])}
    ${functions.length && choices.hasWeights ? weightMenus() : nothing}`;
}
