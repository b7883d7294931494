import { t } from "../lib/i18n.js";
import { shareUrl } from "../lib/share.js";
import { currentPlace, sectionOf } from "../lib/work-place.js";

/** Shares the page, at the section that the reader is in. */
class PageShare extends HTMLElement {
  connectedCallback() {
    const button = document.createElement("button");
    this.append(Object.assign(button, { textContent: t("link.share") }));
    button.addEventListener("click", () => {
      const url = new URL(location.pathname, location.href);
      url.hash = sectionOf(currentPlace())?.id ?? "";
      shareUrl(url.href);
    });
  }
}

customElements.define("page-share", PageShare);
