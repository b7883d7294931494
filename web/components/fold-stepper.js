import { html, nothing, svg } from "lit";
import { slider } from "../demo/controls.js";
import { paperAt } from "../demo/figures/paper.js";
import { withMinus } from "../demo/format.js";
import { axes, clipped, line, marker, picture, scale, ticks } from "../demo/plot.js";
import { Stepper } from "../demo/stepper.js";
import { Tween } from "../demo/tween.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

/** @typedef {import("../demo/plot.js").Scale} Scale */

const [LINE, UNITS, RELU, SUM, MORE_FOLDS, COUNT] = [0, 1, 2, 3, 4, 5];
const [LEFT, RIGHT] = [44, 16];
const FOLD_MS = 1300;
const [ROWS_HEIGHT, PAPER_HEIGHT] = [62, 108];

/** @param {number} value */
const short = (value) => withMinus(+value.toFixed(2));

/**
 * "x − 1", "x + 1" or just "x".
 * @param {string} name
 * @param {number} crease
 */
const less = (name, crease) =>
  crease ? `${name} ${crease > 0 ? "−" : "+"} ${Math.abs(crease)}` : name;

/** @param {number[]} folds */
const formula = (folds) => folds.reduce((inner, crease) => `|${less(inner, crease)}|`, "x");

class FoldStepper extends Stepper {
  #folding = new Tween(this);
  #scene = new Tween(this);
  #progress = 0;

  /** How many folds this step shows. */
  get #folded() {
    return this.step < SUM ? 0 : this.step === SUM ? 1 : this.shown.folds.length;
  }

  get #unitNames() {
    const [crease] = this.shown.folds;
    return [less("x", crease), crease ? `${withMinus(crease)} − x` : "−x"];
  }

  /** The ranges of the graph's height, and of the paper's place. */
  #ranges() {
    const { stages, Z } = this.frame;
    const seen = [stages[0], Z.flat(), Z.flat(), stages[1], stages.slice(1).flat(), stages.at(-1)][
      this.step
    ];
    const [low, high] = [Math.min(0, ...seen), Math.max(...seen)];
    const pad = (high - low) / 10;
    return {
      graph: [low - pad, high + (this.step === COUNT ? 2.5 : 1) * pad],
      paper: this.step < SUM ? [stages[0][0], stages[0].at(-1)] : [0, high],
    };
  }

  /**
   * Left of the first crease the line and its points take the second unit's look.
   * @param {number} i A point, or the stretch that starts there.
   */
  #side(i) {
    return this.frame.stages[0][i] < this.shown.folds[0] ? 1 : 0;
  }

  /**
   * @param {number[]} values
   * @param {Scale} x
   * @param {Scale} y
   * @param {number} [side] If all of it has one look.
   */
  #curve(values, x, y, side) {
    const points = values.map((value, i) => [this.frame.stages[0][i], value]);
    const turn = points.findLastIndex((_, i) => this.#side(i)) + 1;
    return svg`<path class="curve c${side ?? 1}" d=${line(points.slice(0, turn + 1), x, y)} />
      <path class="curve c${side ?? 0}" d=${line(points.slice(turn), x, y)} />
      ${this.frame.nine.map((/** @type {number} */ i) =>
        marker(side ?? this.#side(i), x(points[i][0]), y(values[i]), 5),
      )}`;
  }

  /**
   * Alternate pieces are shaded, and each is numbered where there is room.
   * @param {Scale} x
   * @param {Scale} y
   */
  #pieces(x, y) {
    const ends = [x.domain[0], ...this.frame.kinks, x.domain[1]].map(x);
    const [bottom, top] = y.range;
    return ends.slice(1).map((right, i) => {
      const width = right - ends[i];
      const numbered = width > (i < 9 ? 10 : 15) || i === ends.length - 2;
      return svg`<rect class="piece ${i % 2 ? "" : "odd"}" x=${ends[i]} y=${top} width=${width} height=${bottom - top} />
        <text class="middle ${width > 24 ? "strong" : "tick"}" x=${right - width / 2} y=${top + 16}>${numbered ? i + 1 : ""}</text>`;
    });
  }

  /**
   * The nine points' values, each under its own x.
   * @param {Scale} x
   * @param {number} top
   */
  #rows(x, top) {
    const { stages, nine, Z, H, kinks, slopes } = this.frame;
    const units = this.step === UNITS ? Z : H;
    const last = this.#folded;
    const stage = (/** @type {number} */ k) => [k ? `h${"₁₂₃₄₅"[k - 1]}` : "y", stages[k], "ink"];
    const letter = this.step === UNITS ? "z" : "a";
    const pair = [
      [`${letter}₁`, units[0], "c0"],
      [`${letter}₂`, units[1], "c1"],
    ];
    const rows = [
      [stage(0)],
      pair,
      pair,
      [stage(1)],
      last > 1 ? [stage(last - 1), stage(last)] : [stage(1)],
      [stage(last)],
    ][this.step];
    const ends = [x.domain[0], ...kinks, x.domain[1]].map(x);
    const slopeRow = svg`<text class="tick" y=${top + 19}>${t("fold.slope")}</text>${slopes.map(
      (/** @type {number} */ slope, /** @type {number} */ i) => {
        const roomy = ends[i + 1] - ends[i] > 20;
        const text = `${slope < 0 ? "−" : "+"}${roomy ? Math.abs(slope) : ""}`;
        return svg`<text class="middle strong" x=${(ends[i] + ends[i + 1]) / 2} y=${top + 19}>${text}</text>`;
      },
    )}`;
    return svg`${rows.map(
      ([name, values, colour], row) => svg`<g class=${colour}>
        <text class="strong" y=${top + 19 * row}>${name}</text>
        ${nine.map(
          (/** @type {number} */ i) => svg`<text class="middle cell" x=${x(stages[0][i])}
          y=${top + 19 * row}>${short(values[i])}</text>`,
        )}
      </g>`,
    )}${this.step === COUNT ? slopeRow : nothing}`;
  }

  /**
   * @param {import("../demo/figures/paper.js").Moment} moment
   * @param {Scale} along
   * @param {number} top
   */
  #paper({ strips }, along, top) {
    const table = top + PAPER_HEIGHT - 22;
    const thickness = Math.min(15, 48 / Math.max(1, ...strips.flat().map((end) => end.layer)));
    const arm = 50 / (along.domain[1] - along.domain[0]) / 0.6;
    const ends = strips.map((strip) =>
      strip.map(({ at, layer, lift }) => [along(at), table - 10 - layer * thickness - lift * arm]),
    );
    const paths = ["", ""];
    ends.forEach(([from, to], i) => {
      // A crease bulges away from the paper that it joins.
      const previous = ends[i - 1]?.[1] ?? from;
      const bulge =
        Math.sign(from[0] - to[0]) * Math.min(15, 0.7 * Math.abs(previous[1] - from[1]));
      const bend = `C${previous[0] + bulge} ${previous[1]} ${from[0] + bulge} ${from[1]} ${from}`;
      paths[this.#side(i)] += `M${previous}${bend}L${to}`;
    });
    return svg`<text class="tick" y=${top + 10}>${t("fold.paper")}</text>
      ${ticks(along, 4).map(
        (tick) => svg`<path class="axis" d="M${along(tick)} ${table}v4" />
          <text class="tick middle" x=${along(tick)} y=${table + 17}>${withMinus(tick)}</text>`,
      )}
      <path class="axis" d="M${along.range[0]} ${table}H${along.range[1]}" />
      ${paths.map((d, side) => svg`<path class="paper c${side}" d=${d} stroke-width=${Math.min(3, thickness / 2)} />`)}
      ${this.frame.nine.map((/** @type {number} */ i) => {
        const [left, height] = ends[i]?.[0] ?? ends[i - 1][1];
        return marker(this.#side(i), left, height, 5);
      })}`;
  }

  figure() {
    const { stages, Z, H } = this.frame;
    const { folds } = this.shown;
    const { reach } = this.constants;
    const distance = Math.abs(this.#folded - this.#progress);
    this.#progress = this.#folding.toward(this.#folded, FOLD_MS * Math.sqrt(distance));
    const moment = paperAt(stages, folds, this.#progress);
    const { graph, paper, spread, rectified } = this.#scene.toward(
      { ...this.#ranges(), spread: +(this.step >= UNITS), rectified: +(this.step >= RELU) },
      distance ? FOLD_MS : 800,
    );
    const height = this.width > 480 ? 250 : 210;
    const x = scale([-reach, reach], [LEFT, this.width - RIGHT]);
    const y = scale(graph, [height, 26]);
    /** @type {(from: number, to: number, share: number) => number} */
    const mix = (from, to, share) => from + (to - from) * share;
    const units = [1, 0].map((unit) => {
      const values = stages[0].map((/** @type {number} */ start, /** @type {number} */ i) =>
        mix(start, mix(Z[unit][i], H[unit][i], rectified), spread),
      );
      return this.#curve(values, x, y, unit);
    });
    const earlier = stages.slice(1, this.#folded).map(
      (/** @type {number[]} */ values) =>
        svg`<path class="axis dashed" d=${line(
          values.map((value, i) => [stages[0][i], value]),
          x,
          y,
        )} />`,
    );
    const crease =
      moment.crease ?? (this.step === MORE_FOLDS && folds.length > 1 ? folds.at(-1) : undefined);
    const showsUnits = this.step === UNITS || this.step === RELU;
    const visible = (/** @type {boolean} */ on) => (on ? "layer" : "layer gone");
    const wrap = (/** @type {string} */ name) => (this.step === RELU ? `relu(${name})` : name);
    const letter = this.step === UNITS ? "z" : "a";
    const title = showsUnits
      ? this.#unitNames.map(
          (name, i) =>
            svg`<tspan class="c${i}" dx=${14 * i}>${letter}${"₁₂"[i]} = ${wrap(name)}</tspan>`,
        )
      : `${this.#folded ? `h${"₁₂₃₄₅"[this.#folded - 1]}` : "y"} = ${formula(folds.slice(0, this.#folded))}`;
    const frame = [scale([0, 1], [0, this.width]), y];
    const content = svg`
      <g class=${visible(this.step === COUNT)}>${this.#pieces(x, y)}</g>
      ${axes(x, y, { xTicks: this.frame.nine.map((/** @type {number} */ i) => stages[0][i]), yTicks: ticks(y, 3) })}
      <text class="tick" y=${height + 16}>x</text>
      <text class="middle strong" x=${x(0)} y="14">${title}</text>
      ${clipped(
        frame[0],
        y,
        svg`
        <g class=${visible(this.step === MORE_FOLDS)}>${earlier}</g>
        ${crease === undefined ? nothing : svg`<path class="crease" d="M${x.range[0]} ${y(crease)}H${x.range[1]}" />`}
        <g class=${visible(showsUnits)}>${units}</g>
        <g class=${visible(!showsUnits)}>${this.#curve(moment.values, x, y)}</g>`,
      )}
      ${this.#rows(x, height + 36)}
      ${this.#paper(moment, scale([Math.min(paper[0], ...moment.values), Math.max(paper[1], ...moment.values)], x.range), height + ROWS_HEIGHT + 10)}`;
    const values = this.frame.nine
      .map((/** @type {number} */ i) => short(stages[this.#folded][i]))
      .join(", ");
    const label = showsUnits
      ? this.summary()
      : t("fold.description", { formula: String(title), values });
    return picture(
      { width: this.width, height: height + ROWS_HEIGHT + 10 + PAPER_HEIGHT, label },
      content,
    );
  }

  summary() {
    const { folds } = this.shown;
    const { kinks, slopes, pieces, one_layer: oneLayer } = this.frame;
    const [first, second] = this.#unitNames;
    if (this.step === LINE) return t("fold.line");
    if (this.step === UNITS) return t("fold.units", { first, second });
    if (this.step === RELU) return t("fold.relu");
    if (this.step === SUM)
      return t("fold.sum", { formula: formula(folds.slice(0, 1)), at: withMinus(folds[0]) });
    if (this.step === MORE_FOLDS)
      return t("fold.more", { count: folds.length, formula: formula(folds) });
    const count = t("fold.count", { count: pieces, units: 2 * folds.length, oneLayer });
    if (!kinks.length || pieces > 4) return count;
    const list = (/** @type {number[]} */ values) => values.map(withMinus).join(", ");
    return `${t("fold.kinks", { kinks: list(kinks), slopes: list(slopes) })} ${count}`;
  }

  /**
   * Goes forward to a step at which the change can be seen.
   * @param {number[]} folds
   * @param {number} step
   */
  #refold(folds, step) {
    if (this.step < step) this.go(step);
    this.set({ folds });
  }

  controls() {
    /** @type {number[]} */
    const folds = this.inputs.folds;
    const { reach, most_folds: most } = this.constants;
    const sliders = folds.map((value, i) =>
      slider({
        name: `folds.${i}`,
        label: t("fold.crease", { number: i + 1 }),
        value,
        min: i ? 0 : -reach,
        max: reach,
        step: i ? 0.025 : 0.1,
        onChange: (moved) => this.#refold(folds.with(i, moved), i ? MORE_FOLDS : UNITS),
      }),
    );
    const [full, single] = [folds.length === most, folds.length === 1];
    // Until Python has caught up, the middle of the paper is not known.
    const next =
      this.shown === this.inputs ? this.frame.next_fold : Math.abs(folds[folds.length - 1]) / 2;
    return html`<div class="fold-buttons">
        <button type="button" data-action="add-fold" aria-disabled=${full}
          @click=${() => full || this.#refold([...folds, next], MORE_FOLDS)}>${icon("plus")}${t("fold.add")}</button>
        <button type="button" data-action="remove-fold" aria-disabled=${single}
          @click=${() => single || this.#refold(folds.slice(0, -1), MORE_FOLDS)}>${icon("minus")}${t("fold.remove")}</button>
      </div>
      ${sliders}`;
  }
}
customElements.define("fold-stepper", FoldStepper);
