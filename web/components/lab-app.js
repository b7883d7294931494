import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Projector } from "../demo/projector.js";
import { Bench } from "../lab/bench.js";
import { curves } from "../lab/curves.js";
import { dataSettings, datasets } from "../lab/data-panel.js";
import { HEALTH_MARKS } from "../lab/diagram.js";
import { guestStrip } from "../lab/guest.js";
import { Keeper } from "../lab/keeper.js";
import { networkSettings } from "../lab/network-panel.js";
import { darkness } from "../lab/paint.js";
import { describe, key, pens, transport, watchScroll } from "../lab/stage.js";
import { trace, traceSummary } from "../lab/trace.js";
import { trainingSettings } from "../lab/training-panel.js";
import { unitEditor, unitSummary } from "../lab/unit-editor.js";
import { announce } from "../lib/announce.js";
import { PageElement } from "../lib/element.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { embeddedData } from "../lib/page.js";
import { demos, warmWhenNear } from "../runtime/python.js";
import "../lab/picture.js";
import "../lab/table-dialog.js";
import "../lab/take-panel.js";
import "./python-progress.js";

/** @import { Unit } from "../lab/types.js" */
/** @import { Pen } from "../lab/stage.js" */

/** <lab-app> lays the lab out. web/lab/bench.js holds its state, and Python does its sums. */
class LabApp extends PageElement {
  bench = new Bench(embeddedData(this));
  #redraw = () => this.requestUpdate();
  #keeper = new Keeper(this.bench, this.#redraw);
  #projector = new Projector(this);
  /** @type {Unit | null} */
  #unit = null;
  /** @type {Pen} */
  #pen = 0;
  #spokenPoint = "";

  firstUpdated() {
    const { bench } = this;
    bench.addEventListener("change", this.#redraw);
    bench.addEventListener("rest", () => announce(describe(bench)));
    demos.addEventListener("change", this.#redraw);
    darkness.addEventListener("change", () => {
      bench.frame = { ...bench.frame }; // The canvases have to be painted again.
      this.#redraw();
    });
    for (const button of document.querySelectorAll(".trials button")) {
      button.addEventListener("click", () => this.#runTrial(String(button.getAttribute("value"))));
    }
    watchScroll(this);
    warmWhenNear(this, demos, undefined, "bhaj.lab.page:open_work");
    this.#keeper.start();
  }

  /** @param {string} name Such as "xor/hidden". */
  async #runTrial(name) {
    const { bench } = this;
    const [experiment, trial] = name.split("/");
    const setup = { ...bench.first.scene.setup, ...bench.first.experiments[experiment][trial] };
    this.#keeper.receive(name, { setup: /** @type {any} */ (setup) });
    bench.forgetUndo();
    bench.play();
    await this.updateComplete;
    this.#focus(".lab-transport .primary");
    this.scrollIntoView();
  }

  /** @param {string} selector */
  #focus(selector) {
    /** @type {HTMLElement} */ (this.querySelector(selector)).focus({ preventScroll: true });
  }

  /** @param {Unit | null} unit */
  #select = (unit) => {
    this.#unit = unit;
    if (unit) announce(unitSummary(this.bench, unit));
    else this.#focus("lab-diagram canvas");
    this.#redraw();
  };

  /** While it trains, drawing waits for the screen, and Python gets on with the next frame. */
  async scheduleUpdate() {
    if (this.bench.playing) await new Promise(requestAnimationFrame);
    super.scheduleUpdate();
  }

  willUpdate() {
    const { sizes, data } = this.bench.scene;
    if (this.#unit && !(this.#unit.row < sizes[this.#unit.column])) this.#unit = null;
    if (Number(this.#pen) >= Math.max(data.classes.length, 1)) this.#pen = 0;
  }

  updated() {
    const { bench } = this;
    const waiting = this.#keeper.opening || !bench.current || (bench.busy && !demos.ready);
    const working = bench.playing ? "playing" : bench.busy ? "busy" : "ready";
    this.dataset.state = this.#failure ? "error" : waiting ? "loading" : working;
    this.dataset.step = String(bench.frame.progress.step);
    const said = bench.playing || bench.busy ? this.#spokenPoint : traceSummary(bench);
    if (said && said !== this.#spokenPoint) announce(said);
    this.#spokenPoint = said;
  }

  get #failure() {
    return this.#keeper.failure ?? this.bench.failure;
  }

  /** Stands over the picture, so that nothing moves when it comes and goes. */
  #overlay() {
    const { bench } = this;
    const { opening } = this.#keeper;
    if (this.#failure) {
      return html`<div class="lab-overlay card" role="alert"><p>${this.#failure.message}</p>
        <button type="button" data-action="retry"
          @click=${opening ?? (() => bench.run())}>${t("lab.retry")}</button></div>`;
    }
    if ((opening || bench.busy) && !demos.ready) {
      return html`<div class="lab-overlay card">${opening ? html`<p>${t("lab.opening")}</p>` : nothing}
        <python-progress worker="demos"></python-progress></div>`;
    }
    const blank = bench.scene.setup.dataset === "drawn" && !bench.work.drawn.length;
    return blank ? html`<p class="lab-overlay card hint">${t("lab.draw_hint")}</p>` : nothing;
  }

  #notes() {
    const { halt, scene, frame, playing } = this.bench;
    const rows = scene.data.trainRows + scene.data.testRows;
    const line = (/** @type {string} */ text) => html`<p class="help">${text}</p>`;
    const sample = { counted: frame.counted, rows };
    return html`${halt && halt !== "reached" ? html`<p class="notice bad" role="alert">${halt}</p>` : nothing}
      ${scene.notes.map((note) => html`<p class="notice warn">${note}</p>`)}
      ${halt === "reached" ? line(t("lab.reached", { step: frame.progress.step, epoch: frame.epoch })) : nothing}
      ${scene.bound && frame.regions.note ? line(frame.regions.note) : nothing}
      ${
        frame.regions.pace === "rest"
          ? html`<button type="button" data-action="find-all"
        @click=${() => this.bench.findAllRegions()}>${this.bench.searching ? t("lab.finding") : t("lab.find_all")}</button>`
          : nothing
      }
      ${frame.counted < rows ? line(t(playing ? "lab.sampled" : "lab.counting", sample)) : nothing}`;
  }

  #stage() {
    const { bench } = this;
    const { scene, frame } = bench;
    const drawing = scene.setup.dataset === "drawn";
    const choosePen = (/** @type {Pen} */ pen) => {
      this.#pen = pen;
      this.#redraw();
    };
    return html`<div class="lab-stage">
      ${transport(bench, Boolean(this.#keeper.opening))}
      <div class="lab-figure">
        <lab-picture ?inert=${this.#keeper.opening} .bench=${bench} .scene=${scene} .frame=${frame} .point=${bench.point}
          .pen=${drawing ? this.#pen : "follow"} .label=${describe(bench)}></lab-picture>
        ${this.#overlay()}
      </div>
      ${drawing ? pens(bench, this.#pen, choosePen) : key(bench)}
      <div class="lab-results">${curves(scene, frame)}${this.#notes()}</div>
    </div>`;
  }

  #network() {
    const { bench } = this;
    const { scene, frame } = bench;
    const states = frame.health.flat();
    const tally = (/** @type {string} */ name, /** @type {number} */ state) => {
      const count = states.filter((each) => each === state).length;
      return count
        ? html`<span class=${name}>${HEALTH_MARKS[state]} ${t(`lab.${name}`, { count })}</span>`
        : nothing;
    };
    return html`<div class="lab-heading"><h2>${t("lab.network")}</h2>
        <p>${tally("dead", 1)} ${tally("saturated", 2)}
          <span>${t("lab.parameters", { count: scene.parameters })}</span></p></div>
      <lab-diagram .scene=${scene} .frame=${frame} .selected=${this.#unit}
        .features=${scene.setup.features.map((name) => bench.first.features[name])}
        @select-unit=${(/** @type {CustomEvent} */ event) => this.#select(event.detail)}></lab-diagram>
      ${this.#unit ? unitEditor(bench, this.#unit, this.#select) : html`<p class="help">${t("lab.diagram_help")}</p>`}`;
  }

  render() {
    const { bench } = this;
    const keeper = this.#keeper;
    const openTable = () => /** @type {any} */ (this.querySelector("lab-table")).open();
    const left = () => {
      bench.forgetUndo();
      this.#focus(".lab-transport .primary");
    };
    /** Settings are drawn again only when they change, not on every frame of training. */
    const settled = (/** @type {() => unknown} */ draw) =>
      guard([bench.work.setup, bench.scene], draw);
    const { on } = this.#projector;
    return html`
      ${guard([keeper.guest], () => guestStrip(keeper, (name) => this.#runTrial(name), left))}
      <div class="lab-columns">
        ${this.#stage()}
        <div class="lab-side" ?inert=${keeper.opening}>
          ${trace(bench)}
          <section class="lab-data">
            <div class="lab-heading"><h2>${t("lab.data")}</h2><p>${t("lab.tap_hint")}</p></div>
            ${settled(() => datasets(bench, openTable))}
            <p class="help lab-verdict">${bench.frame.verdict}</p>
            ${settled(() => dataSettings(bench))}
          </section>
          <section>${this.#network()}${settled(() => networkSettings(bench))}
            ${settled(() => trainingSettings(bench))}
            <lab-take .keeper=${keeper}></lab-take>
          </section>
          <button type="button" class="quiet no-print" data-action="fullscreen"
            @click=${() => this.#projector.toggle()}>
            ${icon(on ? "collapse" : "expand")}${on ? t("lab.leave_full_screen") : t("lab.full_screen")}</button>
        </div>
      </div>
      <lab-table .bench=${bench}></lab-table>`;
  }
}
customElements.define("lab-app", LabApp);
