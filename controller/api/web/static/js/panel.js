// Panels take the field's place. They are not dialogs, so Stop stays one tap away.
//
// A panel is a module with a `title` and `open(body, { close, ...given })`, which fills `body`. It may be async, and
// may return a function to be called with every view while the panel is open.

import { byId, fill, h } from "./dom.js";
import { onView } from "./link.js";

let shown = null;

export const isPanelOpen = () => shown !== null;

export function closePanel() {
  if (!shown) return;
  const { leaving, opener } = shown;
  shown = null;
  leaving.abort();
  fill(byId("panel-body"));
  document.body.classList.remove("in-panel");
  opener.focus();
}

/** `signal`, which the panel is also given, aborts when it closes. */
export async function openPanel(panel, given = {}) {
  closePanel();
  const leaving = new AbortController();
  const { signal } = leaving;
  shown = { leaving, opener: document.activeElement };
  const body = h("div", { class: "cards" });
  fill(byId("panel-title"), panel.title);
  const loading = h("p", { class: "hint" }, "Loading…");
  fill(byId("panel-body"), loading, body);
  document.body.classList.add("in-panel");
  byId("panel-title").focus();
  try {
    const update = await panel.open(body, { close: () => signal.aborted || closePanel(), signal, ...given });
    if (typeof update === "function" && !signal.aborted) signal.addEventListener("abort", onView(update));
  } catch (error) {
    fill(body, h("p", { class: "warning", role: "alert" }, error.message));
  }
  loading.remove();
}
