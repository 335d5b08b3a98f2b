// Building blocks for the pages. Strings only ever become text nodes, so a name can never become markup.

import { passes } from "./checking.js";
import { use } from "./guard.js";

const SVG = "http://www.w3.org/2000/svg";

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);
export const byId = (id) => document.getElementById(id);

/** Replaces a node's children. Lists are flattened, and empty values left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const drawnFrom = new WeakMap();

/** Refills a node only when its data has changed, so that a button stays put under a finger and keeps the focus. */
export function redraw(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  fill(node, draw(data));
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick: (event) => use(event.currentTarget, () => onclick(event)), ...attributes }, label);
export const folded = (summary, ...children) => h("details", {}, h("summary", {}, summary), children);
export const row = (...children) => h("div", { class: "row" }, children);
export const hint = (...children) => h("p", { class: "hint" }, children);
export const warning = (text) => h("p", { class: "warning" }, text);
export const section = (title, ...children) => h("section", { class: "card" }, h("h3", {}, title), children);
export const wide = (card) => Object.assign(card, { className: "card wide" });
export const labelled = (label, control) => h("label", { class: "labelled" }, h("span", {}, label), control);

export const textInput = (name, value = "", attributes = {}) =>
  h("input", { name, value, autocomplete: "off", ...attributes });
export const numberInput = (name, value, attributes = {}) =>
  textInput(name, value ?? "", { type: "number", ...attributes });
export const checkbox = (name, label, checked = false) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);

/** `options` are [value, label] pairs. */
export const select = (name, options, chosen, attributes = {}) =>
  h(
    "select",
    { name, ...attributes },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** A row of large radio buttons. `options` are [value, label] pairs. */
export const choice = (name, legend, options, chosen, onchange) =>
  h(
    "fieldset",
    { class: "choice", onchange: (event) => onchange?.(event.target.value) },
    h("legend", {}, legend),
    options.map(([value, label]) =>
      h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), h("span", {}, label)),
    ),
  );

/** A form's values by name: numbers as numbers, boxes as booleans, and nothing for a field that is empty or unused. */
export function valuesOf(node) {
  const values = {};
  for (const control of node.elements) {
    if (control.matches(":disabled")) continue;
    if (!control.name || control.value === "" || (control.type === "radio" && !control.checked)) continue;
    if (control.type === "checkbox") values[control.name] = control.checked;
    else values[control.name] = control.type === "number" ? control.valueAsNumber : control.value;
  }
  return values;
}

export function form(submitLabel, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    if (passes(event.target)) use(sender, () => submit(valuesOf(event.target)));
  };
  const sender = h("button", { class: "primary" }, submitLabel);
  return h("form", { onsubmit, novalidate: true, "aria-label": submitLabel }, children, h("div", { class: "submit" }, sender));
}

export function table(headings, rows) {
  const line = (tag, cells, attributes) => h("tr", {}, ...cells.map((cell) => h(cell === "" ? "td" : tag, cell === "" ? {} : attributes, cell)));
  const head = h("thead", {}, line("th", headings, { scope: "col" }));
  const body = h("tbody", {}, ...rows.map((cells) => line("td", cells)));
  return h("table", {}, head, body);
}
