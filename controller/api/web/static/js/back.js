// The browser's Back leaves whatever stands in front of the field, and only then the page.

/** @type {Set<() => void>} */
const leavers = new Set();
let goingBack = false;

/** History holds one entry of ours while there is something to leave. */
function keepEntry() {
  if (goingBack) return;
  if (leavers.size > 0 && !history.state) history.pushState("in front", "");
  else if (leavers.size === 0 && history.state) {
    goingBack = true;
    history.back();
  }
}

/** Says whether Back is to call `leave`.
 * @param {() => void} leave @param {boolean} wanted */
export function onBack(leave, wanted) {
  if (wanted) leavers.add(leave);
  else leavers.delete(leave);
  queueMicrotask(keepEntry); // one panel often closes for the next to open
}

export function startBack() {
  history.replaceState(null, "");
  addEventListener("popstate", () => {
    if (!goingBack) for (const leave of [...leavers]) leave();
    goingBack = false;
    keepEntry();
  });
}
