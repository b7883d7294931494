/**
 * Has a screen reader say `message`, without moving the focus.
 * @param {string} message
 */
export function announce(message) {
  const region = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  // Whatever is outside a full-screen element or a modal dialog is not spoken.
  const stage = document.querySelector("dialog[open]") ?? document.fullscreenElement;
  if (region.parentElement !== (stage ?? document.body)) (stage ?? document.body).append(region);
  region.textContent = message;
}
