import { t } from "../lib/i18n.js";
import "../offline/start.js";

/** Stands on every page, so its panel is loaded only when it comes into view. */
class OfflineSaver extends HTMLElement {
  /** @type {any} The browser's offer to install the app, which comes before the panel does. */
  installOffer;

  connectedCallback() {
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault(); // Offered in the menu, and not over the lesson.
      this.installOffer = event;
    });
    const note = Object.assign(document.createElement("p"), { textContent: t("offline.looking") });
    this.append(
      Object.assign(document.createElement("h2"), { textContent: t("offline.title") }),
      note,
    );
    const panel = /** @type {any} */ (document.createElement("offline-panel"));
    new IntersectionObserver(async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      try {
        await import("../offline/offline-panel.js");
        note.replaceWith(panel);
        panel.refresh(this.installOffer);
      } catch {
        note.textContent = t("offline.failed");
      }
    }).observe(this);
  }
}

customElements.define("offline-saver", OfflineSaver);
