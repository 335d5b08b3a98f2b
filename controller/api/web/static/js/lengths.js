// Lengths as people read them off a tape: 750, 75 cm, 29.5 in, 29 1/2", 2 ft 5½ in.

export const INCH_MM = 25.4;

/** @type {[RegExp, number][]} */
const UNITS = [
  [/^(mm|millimet(er|re)s?)$/, 1],
  [/^(cm|centimet(er|re)s?)$/, 10],
  [/^(m|met(er|re)s?)$/, 1000],
  [/^(in|inch|inches|"|”|''|′′|’’)$/, INCH_MM],
  [/^(ft|foot|feet|'|’|′)$/, 12 * INCH_MM],
];
const TERM = /\s*(?:(\d*\.?\d+)(?![\d/])[\s-]*)?(?:(\d+)\/(\d+))?\s*([a-z"'”’′]*)\.?/gy;

/** NaN for what is no length. A bare number is in `unitMm`, or in inches after feet.
 * @param {string} text @param {number} unitMm */
export function lengthMm(text, unitMm) {
  const plain = text
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace("⁄", "/")
    .replace(/^\s*([1-9]),(\d{3})(?!\d)/, "$1$2")
    .replace(",", ".")
    .trim();
  const terms = [...plain.matchAll(TERM)].filter(([whole]) => whole);
  const units = terms.map(([, , , , unit]) => (unit ? UNITS.find(([names]) => names.test(unit))?.[1] : 0));
  const feetAndInches = terms.length === 2 && units[0] === 12 * INCH_MM && [0, INCH_MM].includes(units[1] ?? NaN);
  if (terms.map(([whole]) => whole).join("") !== plain || !(terms.length === 1 || feetAndInches)) return NaN;
  return terms.reduce((mm, [, number, over, under], index) => {
    const count = number || over ? Number(number ?? 0) + (over ? Number(over) / Number(under) : 0) : NaN;
    return mm + count * ((units[index] ?? NaN) === 0 ? (index ? INCH_MM : unitMm) : (units[index] ?? NaN));
  }, 0);
}

/** @param {number} mm @param {number} unitMm */
export const lengthText = (mm, unitMm) =>
  unitMm === INCH_MM ? `${Number((mm / INCH_MM).toFixed(3))} in` : `${Number(mm.toFixed(1))} mm`;
