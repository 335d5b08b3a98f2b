// The coach's hands on the simulated board: formations, and what a drag does.

import { aim } from "./aim.js";
import { button, h, redraw, row, select } from "./dom.js";
import { headingDeg } from "./field/geometry.js";
import { send, view } from "./link.js";
import { toast } from "./toast.js";

const FORMATIONS = [
  ["", "Formation…"],
  ["sweep", "Sweep"],
  ["i_form", "I-form"],
  ["spread", "Spread"],
  ["kickoff", "Kickoff"],
  ["punt", "Punt"],
  ["field_goal", "Field goal"],
];

const DRAGS = {
  move: ["Move", "Drag a figure or the ball to move it."],
  pivot: ["Pivot", "Drag from a figure the way he should face."],
  pass: ["Pass", "Drag from the passer to the target."],
  kick: ["Kick", "Drag from the kicker to where it should land."],
  zone_ball: ["Zone ball", "Drag from where the ball's base goes, the way it should face."],
};

let dragDoes = "move";

const place = ({ x, y }) => ({ x_mm: x, y_mm: y });

export const hasHands = () => Boolean(view.state?.camera?.simulated && view.hello.paired);

async function act(command) {
  const { result } = await send(command);
  const next = command.do === "pass" ? " Tap whoever caught it, or choose Incomplete." : "";
  if (result?.message) toast(result.message + next);
}

export function drag(from, to) {
  const turns = dragDoes === "pivot" || dragDoes === "zone_ball";
  act({ do: dragDoes, ...place(from), ...(turns ? { heading_deg: headingDeg(from, to) } : { to: place(to) }) });
}

function setFormation({ target }) {
  act({ do: "formation", name: target.value });
  target.value = "";
  target.blur(); // gives the space bar back to the pedal
}

export function drawHands(node) {
  const tool = ([verb, [label, help]]) => {
    const choose = () => {
      dragDoes = verb;
      toast(help);
      for (const other of node.querySelectorAll("[aria-pressed]")) other.ariaPressed = other.value === verb;
    };
    return button(label, choose, { value: verb, "aria-pressed": String(verb === dragDoes), title: help });
  };
  const drop = { label: "Drop the ball", needs: "point", then: (point) => act({ do: "drop_ball", ...place(point) }) };
  redraw(
    node,
    hasHands(),
    (shown) =>
      shown &&
      row(
        select("formation", FORMATIONS, "", { onchange: setFormation, "aria-label": "Formation" }),
        h(
          "span",
          { class: "tools", role: "group", "aria-label": "A drag will" },
          h("small", {}, "Drag to"),
          Object.entries(DRAGS).map(tool),
        ),
        button("Drop ball", () => aim(drop)),
        button("Lift ball", () => act({ do: "remove_ball" })),
      ),
  );
}
