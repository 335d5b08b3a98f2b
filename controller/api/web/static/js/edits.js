// What the coach has typed and opened in a panel, carried over when the panel is drawn again.

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @param {Control} control */
const isTicked = (control) => control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type);

/** @param {Element} body @returns {Map<string, Control>} */
function controlsIn(body) {
  const named = /** @type {NodeListOf<Control>} */ (body.querySelectorAll("form :is(input, select)[name]"));
  return new Map([...named].map((c) => [`${c.form?.ariaLabel} ${c.name} ${c.type === "radio" ? c.value : ""}`, c]));
}

/** @param {Control} control */
export function isEdited(control) {
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
  }
  return isTicked(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
}

/** @param {Element} body */
export const hasEdits = (body) => [...controlsIn(body).values()].some(isEdited);

/** @param {Control} from @param {Control} to */
function copy(from, to) {
  const part = isTicked(from) ? "checked" : "value";
  const value = Reflect.get(from, part);
  if (Reflect.get(to, part) === value || (from.type === "radio" && !value)) return;
  Reflect.set(to, part, value);
  for (const type of ["input", "change"]) to.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function keepRefusal(old, fresh) {
  const words = old.querySelector("form > .refusal");
  const twin = [...fresh.querySelectorAll("form")].find((form) => form.ariaLabel === words?.parentElement?.ariaLabel);
  if (words) twin?.lastElementChild?.before(words);
}

/** Puts `fresh` in the place of `old`.
 * @param {HTMLElement} old @param {HTMLElement} fresh @param {boolean} keepEdits */
export function replaceBody(old, fresh, keepEdits) {
  const focused = document.activeElement;
  const [before, now] = [controlsIn(old), controlsIn(fresh)];
  const opened = [...old.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  for (const fold of fresh.querySelectorAll("details")) fold.open ||= opened.includes(fold.children[0].textContent);
  if (keepEdits) keepRefusal(old, fresh);
  old.replaceWith(fresh);
  for (const [key, control] of before) {
    const twin = now.get(key);
    if (twin && keepEdits && isEdited(control)) copy(control, twin);
    if (control === focused) twin?.focus({ preventScroll: true });
  }
}
