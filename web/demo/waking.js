import { pythonAtRest } from "../runtime/python.js";

const AFTER_LOADING_MS = 1200;
const GAP_MS = 60;
let sleepers = 0;

/**
 * Resolves when `element` nears the screen, or else soon after the page has loaded, one element at
 * a time. Drawing every figure at once would hold up a phone's first seconds.
 * @param {Element} element
 */
export function waking(element) {
  return new Promise((resolve) => {
    const wake = () => resolve(observer.disconnect());
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && wake(),
      { rootMargin: "50% 0px" },
    );
    observer.observe(element);
    const turn = GAP_MS * ++sleepers;
    setTimeout(() => pythonAtRest().then(() => setTimeout(wake, turn)), AFTER_LOADING_MS);
  });
}
