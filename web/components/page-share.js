import { t } from "../lib/i18n.js";
import { shareUrl } from "../lib/share.js";

/** Shares the page from its start, without whatever the reader's own address carries. */
class PageShare extends HTMLElement {
  connectedCallback() {
    const button = document.createElement("button");
    this.append(Object.assign(button, { textContent: t("link.share") }));
    button.addEventListener("click", () => shareUrl(location.origin + location.pathname));
  }
}

customElements.define("page-share", PageShare);
