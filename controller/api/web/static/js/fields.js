// Form controls whose choices and limits are the server's.

import { check, checked } from "./checking.js";
import { labelled, numberInput, textInput } from "./dom.js";
import { INCH_MM, lengthMm, lengthText } from "./lengths.js";
import { nameOf } from "./words.js";

/** @typedef {{ min?: number, max?: number, step?: string, required?: boolean }} Limits */

/** [value, label] pairs. `words` has the labels that are not just the value's name.
 * @param {{ options: string[] }} field @param {Record<string, string>} words */
export const optionsOf = ({ options }, words = {}) => options.map((value) => [value, words[value] ?? nameOf(value)]);

/** @param {string} name @param {string} label @param {number | null | undefined} value @param {Limits} limits */
export const numberField = (name, label, value, { min, max, step, required }) =>
  labelled(label, numberInput(name, value, { min, max, step, required }));

/** @param {Limits} limits */
export const needed = (limits) => ({ ...limits, required: true });

/** A length, whose bare numbers are in the unit that `unitMm` gives at the time. `mostMm` is a further limit.
 * @param {string} name @param {string} label @param {Limits} limits @param {() => number} unitMm */
export function lengthField(name, label, { min = 0, max = Infinity }, unitMm, mostMm = () => max) {
  const input = textInput(name, "", { required: true, maxlength: 24 });
  const mm = (unit = unitMm()) => lengthMm(input.value, unit);
  const otherUnit = () => (unitMm() === 1 ? INCH_MM : 1);
  /** @param {number} length */
  const fits = (length) => length >= min && length <= mostMm();

  function fault() {
    if (Number.isNaN(mm())) return "Type a length, such as 750 mm or 29 1/2 in.";
    if (fits(mm())) return "";
    const meant = fits(mm(otherUnit())) ? ` Did you mean ${lengthText(mm(otherUnit()), otherUnit())}?` : "";
    return `From ${lengthText(min, unitMm())} to ${lengthText(mostMm(), unitMm())}.${meant}`;
  }
  const note = () => lengthText(mm(), /in|ft|["'”’]/.test(input.value) ? 1 : otherUnit());
  const element = labelled(label, checked(input, { fault, note }));

  /** @param {number | undefined} length */
  function show(length) {
    if (length === undefined || Number.isNaN(length)) return;
    input.value = lengthText(length, unitMm());
    check(input);
  }
  return { element, mm, show };
}
