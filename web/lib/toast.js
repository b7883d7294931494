import { announce, stage } from "./announce.js";
import { t } from "./i18n.js";

const tray = Object.assign(document.createElement("div"), { className: "toasts no-print" });

/**
 * Shows a short message at the foot of the screen, and has a screen reader say it.
 * @param {string} message
 * @param {{lasting?: boolean}} [options] A lasting one stays until the reader closes it.
 */
export function toast(message, { lasting = false } = {}) {
  for (const old of [...tray.children]) {
    if (!old.querySelector("button") || old.firstChild?.textContent === message) old.remove();
  }
  const note = Object.assign(document.createElement("p"), { className: "toast" });
  note.append(Object.assign(document.createElement("span"), { textContent: message }));
  if (lasting) {
    const close = { textContent: t("toast.close"), onclick: () => note.remove() };
    note.append(Object.assign(document.createElement("button"), close));
  } else {
    setTimeout(() => note.remove(), 3000 + 60 * message.length);
  }
  tray.append(note);
  (stage() ?? document.querySelector("main") ?? document.body).append(tray);
  announce(message);
}
