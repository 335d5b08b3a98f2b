// A play drawn from its tracks.

import { FieldCanvas } from "./canvas.js";
import { caption, downLines, outline, track } from "./marks.js";

/** Each figure where he lined up, with his number and the way that he went. */
export function playDiagram({ summary, field, base, frames, scrimmage, offense_runs }) {
  const moving = frames.filter(({ motor }) => motor);
  const pathOf = (id) =>
    moving.flatMap(({ figures }) => figures.filter((figure) => figure.id === id && !figure.fallen));
  const starters = moving[0]?.figures ?? [];
  const canvas = new FieldCanvas();
  canvas.element.classList.add("diagram");
  canvas.showTurf(field, null);
  canvas.mark(
    downLines(field, { scrimmage, offense_runs }),
    starters.map(({ id, team }) => track(pathOf(id), id === summary.verdict?.figure ? "carrier" : team)),
    starters.map((figure) => [outline(base, figure), caption(figure, figure.id, 0.55 * base.length_mm)]),
  );
  return canvas.element;
}
