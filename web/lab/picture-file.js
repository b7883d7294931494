// The main picture as an SVG file that needs no style sheet.
import { colour } from "./paint.js";
import { SIZE } from "./picture.js";

const LOOKS = `fill stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin paint-order
  font-size font-family text-anchor`.split(/\s+/);

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function element(name, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/** @param {import("./picture.js").LabPicture} picture */
export function pictureFile(picture) {
  const canvas = /** @type {HTMLCanvasElement} */ (picture.querySelector("canvas"));
  const rim = SIZE / (canvas.width - 1) / 2;
  const span = SIZE + 2 * rim;
  const file = element("svg", {
    viewBox: `0 0 ${SIZE} ${SIZE}`,
    width: 2 * SIZE,
    height: 2 * SIZE,
  });
  file.append(
    Object.assign(element("title", {}), { textContent: picture.label }),
    element("rect", { width: SIZE, height: SIZE, fill: colour("surface") }),
    element("image", { href: canvas.toDataURL(), x: -rim, y: -rim, width: span, height: span }),
  );
  for (const part of picture.querySelectorAll("path:not(.cursor), text")) {
    const style = getComputedStyle(part);
    const looks = LOOKS.filter((name) => part.localName === "text" || /^(fill|stroke)/.test(name));
    const copy = element(part.localName, {
      ...Object.fromEntries(Array.from(part.attributes, ({ name, value }) => [name, value])),
      ...Object.fromEntries(looks.map((name) => [name, style.getPropertyValue(name)])),
    });
    file.append(Object.assign(copy, { textContent: part.textContent }));
  }
  return new XMLSerializer().serializeToString(file);
}
