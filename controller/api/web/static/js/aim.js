// An action that waits for a tap on the field.

import { send } from "./link.js";
import { closePanel } from "./panel.js";

const watchers = new Set();

/** Null, or `{ label, needs, then }`. It needs a "yard", a "figure" or a "point", which `then` is given. */
export let aiming = null;

export const onAim = (watcher) => watchers.add(watcher);

export function aim(action) {
  aiming = action;
  if (action) closePanel();
  for (const watcher of watchers) watcher();
}

/** Carries out one of the table's offers, asking for its tap first if it needs one. */
export function take({ label, command, needs }) {
  if (needs) return aim({ label, needs, then: (value) => send({ ...command, [needs]: value }) });
  closePanel();
  return send(command);
}
