import { html, nothing } from "lit";
import { PageElement } from "../lib/element.js";
import { downloadFile } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { page } from "../lib/page.js";
import { eraseAll, exportText } from "../lib/work-export.js";

/** @typedef {{action: string, label: string, run: () => void}} Offer */
/** @typedef {typeof import("../lib/work-import.js")} Importer */

/** Export, import and erase. */
class WorkMenu extends PageElement {
  /** @type {{tone: string, text: string, offers: Offer[]} | undefined} */
  #notice;

  /**
   * @param {"good" | "bad" | "warn"} tone
   * @param {string} text
   * @param {Offer[]} offers
   */
  async #say(tone, text, ...offers) {
    this.#notice = { tone, text, offers };
    this.requestUpdate();
    await this.updateComplete;
    // The focus has it read out, and is not lost when the button that was pressed goes.
    this.querySelector(/** @type {"div"} */ (".notice"))?.focus();
  }

  #export() {
    const day = new Date().toLocaleDateString("sv"); // Swedish writes 2030-01-31.
    const name = `bhaj-work-${day}.json`;
    downloadFile(name, exportText(), "application/json");
    this.#say("good", t("work.exported", { name }));
  }

  /** @param {{target: HTMLInputElement}} event */
  async #import({ target }) {
    const file = target.files?.[0];
    target.value = ""; // Or choosing the same file again would do nothing.
    if (!file) return;
    const importer = await import("../lib/work-import.js").catch(() => undefined);
    if (!importer) return this.#say("bad", t("work.no_connection"));
    try {
      const { course, entries } = await importer.readExport(file);
      const run = () => this.#merge(importer, entries);
      if (course === page.course) return run();
      const offer = { action: "anyway", label: t("work.anyway"), run };
      this.#say("warn", t("work.other_course", { course }), offer);
    } catch (error) {
      this.#refuse(error);
    }
  }

  /**
   * @param {Importer} importer
   * @param {Parameters<Importer["merge"]>[0]} entries
   * @param {() => void} [undoEarlier] Given when the reader goes on to prefer the file's versions.
   */
  #merge(importer, entries, undoEarlier) {
    try {
      const result = importer.merge(entries, { preferFile: Boolean(undoEarlier) });
      const outcomes = /** @type {const} */ (["added", "replaced", "kept"]);
      const lines = outcomes
        .filter((outcome) => result[outcome])
        .map((outcome) => t(`work.${outcome}`, { count: result[outcome] }));
      const undo = () => {
        result.undo();
        undoEarlier?.();
        this.#say("good", t("work.undone"));
      };
      const offers = [];
      if (result.kept) {
        const run = () => this.#merge(importer, entries, result.undo);
        offers.push({ action: "prefer-file", label: t("work.prefer_file"), run });
      }
      if (result.added || result.replaced) {
        offers.push({ action: "undo", label: t("work.undo"), run: undo });
      }
      this.#say(result.kept ? "warn" : "good", lines.join(" ") || t("work.nothing_new"), ...offers);
    } catch (error) {
      this.#refuse(error);
    }
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#say("bad", `${/** @type {Error} */ (error).message} ${t("work.unchanged")}`);
  }

  #askToErase() {
    const erase = () => {
      eraseAll();
      this.#say("good", t("work.erased"));
    };
    const keep = () => this.#say("good", t("work.unchanged"));
    this.#say(
      "warn",
      t("work.erase_question"),
      { action: "cancel", label: t("work.cancel"), run: keep },
      { action: "confirm", label: t("work.erase_confirm"), run: erase },
    );
  }

  render() {
    const choose = () => this.querySelector("input")?.click();
    const notice = this.#notice;
    return html`
      <h2>${t("work.title")}</h2>
      <p class="muted">${t("work.about")}</p>
      <div class="row">
        <button data-action="export" @click=${this.#export}>${t("work.export")}</button>
        <button data-action="import" @click=${choose}>${t("work.import")}</button>
        <button data-action="erase" class="quiet" @click=${this.#askToErase}>
          ${t("work.erase")}
        </button>
      </div>
      <input type="file" hidden @change=${this.#import} />
      ${notice ? noticeView(notice) : nothing}
    `;
  }
}

/** @param {{tone: string, text: string, offers: Offer[]}} notice */
const noticeView = ({ tone, text, offers }) => html`
  <div class="notice ${tone}" tabindex="-1">
    <p role="status">${text}</p>
    <div class="row">
      ${offers.map(
        ({ action, label, run }) =>
          html`<button data-action=${action} @click=${run}>${label}</button>`,
      )}
    </div>
  </div>
`;

customElements.define("work-menu", WorkMenu);
