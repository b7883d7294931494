// Numbers as people type them: ২,৩৫,১৪৬ and 235,146 and 235 146 are the same, as are −1,5 and -1.5.
import { t } from "./i18n.js";

const BANGLA_DIGITS = "০১২৩৪৫৬৭৮৯";
const LONGEST = 400; // Enough to write out the largest float in full.
const THOUSANDS_OR_LAKHS = /^[1-9](\d{0,2}(,\d{3})+|\d?(,\d{2})+,\d{3})$/;

/**
 * `text` with ASCII digits, minus signs and spaces, and none of the invisible marks that
 * keyboards and copying leave behind.
 * @param {string} text
 */
export function toAscii(text) {
  return text
    .replace(/[০-৯]/g, (digit) => String(BANGLA_DIGITS.indexOf(digit)))
    .replace(/[−‐‑‒–—]/g, "-")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * The digits of a whole number that may be grouped by one of `marks`; else undefined.
 * @param {string} text
 * @param {string} marks
 */
function ungrouped(text, marks) {
  if (/^\d*$/.test(text)) return text;
  const mark = [...marks].find((candidate) => text.includes(candidate));
  const groups = mark ? text.split(mark) : [];
  const valid = groups.every((group) => /^\d+$/.test(group));
  return valid && THOUSANDS_OR_LAKHS.test(groups.join(",")) ? groups.join("") : undefined;
}

/**
 * Every way to read unsigned `text`: its commas may group digits, or one may be a decimal point.
 * @param {string} text
 */
function readings(text) {
  return [".", ","].flatMap((point) => {
    const [whole, fraction = "", ...more] = text.split(point);
    // A lone point is always a decimal point.
    const groupsByPoint = text.includes(",") || text.split(".").length > 2;
    const digits = ungrouped(whole, point === "." ? ", '" : groupsByPoint ? ". '" : " '");
    const valid = digits !== undefined && !more.length && /^\d*$/.test(fraction);
    return valid && digits + fraction ? [fraction ? `${digits}.${fraction}` : digits] : [];
  });
}

/**
 * Reads a number, or says in the page's language why it cannot. "1,250" may mean 1250 or 1.25,
 * so it is refused unless a whole number is expected.
 * @param {string} text
 * @param {{integer?: boolean, min?: number, max?: number}} [expected]
 * @returns {{value: number, error?: undefined} | {value?: undefined, error: string}}
 */
export function parseNumber(text, { integer = false, min = -Infinity, max = Infinity } = {}) {
  if (text.length > LONGEST) return { error: t("number.too_long", { most: LONGEST }) };
  const plain = toAscii(text);
  if (!plain) return { error: t("number.empty") };
  const [, sign, body = "", exponent = ""] =
    /^([+-]?) ?([\d.,' ]+)(e[+-]?\d+)?$/i.exec(plain) ?? [];
  const found = [...new Set(readings(body))].map((digits) => sign + digits + exponent);
  if (!found.length) return { error: t("number.unreadable") };
  if (found.length > 1 && !integer) {
    return { error: t("number.ambiguous", { whole: found[0], decimal: found[1] }) };
  }
  const value = Number(found[0]) + 0;
  if (!Number.isFinite(value)) return { error: t("number.too_large") };
  if (integer && !Number.isInteger(value)) return { error: t("number.not_whole") };
  if (value < min || value > max) {
    if (max === Infinity) return { error: t("number.at_least", { min }) };
    if (min === -Infinity) return { error: t("number.at_most", { max }) };
    return { error: t("number.between", { min, max }) };
  }
  return { value };
}
