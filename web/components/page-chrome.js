/** Closes the header's menus when a link in one is followed within the page. */
class PageChrome extends HTMLElement {
  connectedCallback() {
    for (const drawer of document.querySelectorAll(".drawer")) {
      drawer.addEventListener("click", ({ target }) => {
        if (/** @type {Element} */ (target).closest("nav a")) {
          /** @type {HTMLElement} */ (drawer).hidePopover();
        }
      });
    }
  }
}

customElements.define("page-chrome", PageChrome);
