import { html } from "lit";
import { t } from "../lib/i18n.js";
import { fold, setting } from "./settings.js";

/** @param {import("./bench.js").Bench} bench */
export function trainingSettings(bench) {
  const { method, rate } = bench.work.setup;
  const methodName = (/** @type {string} */ name) => t(`lab.method.${name}`);
  /** @param {number} size */
  const batch = (size) =>
    size < bench.scene.data.trainRows ? String(size) : t("lab.whole_batch", { size: String(size) });
  /** @param {number} steps */
  const pause = (steps) => (steps ? t("lab.every", { steps }) : t("lab.never"));
  return fold(
    "training",
    html`<p class="help">${t("lab.help.buttons")}</p>
      ${setting(bench, "method", "buttons", methodName)}
      ${setting(bench, "rate", "slider")}
      ${setting(bench, "batch_size", "slider", batch)}
      ${setting(bench, "l1", "slider")}
      ${setting(bench, "l2", "slider")}
      ${setting(bench, "speed", "buttons", (speed) => t(`lab.speed.${speed}`))}
      ${setting(bench, "pause_every", "menu", pause)}`,
    `${methodName(method)}, ${rate}`,
  );
}
