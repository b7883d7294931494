import { t } from "./i18n.js";
import { toast } from "./toast.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} [type]
 */
export function downloadFile(name, content, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies `text` and says so. Resolves to whether the browser allowed it.
 * @param {string} text
 * @param {string} [message] What to say on success.
 */
export async function copyText(text, message = t("copy.done")) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyByCommand(text); // Plain http has no navigator.clipboard.
  }
  toast(copied ? message : t("copy.refused"));
  return copied;
}

/** @param {string} text */
function copyByCommand(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const box = document.createElement("textarea");
  Object.assign(box, { value: text, readOnly: true, className: "visually-hidden" });
  // Beside the focus, so that the page does not scroll and a modal dialog does not make it inert.
  (focused?.closest("body *")?.parentElement ?? document.body).append(box);
  box.focus({ preventScroll: true });
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
