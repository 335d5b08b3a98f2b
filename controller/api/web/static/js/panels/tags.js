// Giving tracked figures their jersey numbers, for the play-by-play and the box score.

import { aim } from "../aim.js";
import { button, form, hint, section } from "../dom.js";
import { neededJersey } from "../forms.js";
import { view } from "../link.js";
import { sendAnnounced } from "../news.js";
import { openPanel } from "../panel.js";

export const title = "Jersey numbers";

function tag(label, number) {
  async function then(figure) {
    const worn = view.state.tags[figure] ?? null;
    const text = number === null ? "His number is taken off." : `He wears ${number}.`;
    const { ok } = await sendAnnounced({ do: "tag", figure, number }, text, { do: "tag", figure, number: worn });
    if (ok) openPanel({ title, open });
  }
  aim({ label, needs: "figure", then });
}

export function open(body) {
  const entry = form("Then tap the figure", ({ number }) => tag(`Number ${number}`, number), neededJersey());
  body.append(
    section(
      "Tag a figure",
      hint("His runs, catches and tackles then go to that player of the roster."),
      hint("Teammates look alike to the camera. When several are lifted at once, check the numbers on the field."),
      entry,
      button("Take a number off", () => tag("No number", null)),
    ),
  );
  entry.elements.number.focus();
}
