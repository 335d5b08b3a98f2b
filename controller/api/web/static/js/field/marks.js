// What is drawn over the field. Each mark differs in shape or lettering, never in colour alone.

import { svg } from "../dom.js";
import { basePath, yardMm } from "./geometry.js";

export const at = ({ x, y }, turnDeg = 0) => `translate(${x} ${-y}) rotate(${-turnDeg})`;

export const caption = (point, text, sizeMm, kind = "") =>
  svg("text", { class: `caption ${kind}`, transform: at(point), "font-size": sizeMm }, text);

export const yardLine = (field, yard, kind) =>
  yard != null && svg("path", { class: kind, d: `M${yard * yardMm(field)} 0v${-field.width_mm}` });

/** The line of scrimmage, with arrows the way that the offense runs, and the line to gain. */
export function downLines(field, { scrimmage, line_to_gain, offense_runs }) {
  const yard = yardMm(field);
  const ahead = offense_runs === "right" ? 1 : -1;
  const arrow = (y) =>
    svg("path", {
      class: "attack",
      d: `M${scrimmage * yard} ${-y - 1.6 * yard}l${ahead * 2.6 * yard} ${1.6 * yard}l${-ahead * 2.6 * yard} ${1.6 * yard}z`,
    });
  return [
    yardLine(field, line_to_gain, "line-to-gain"),
    yardLine(field, scrimmage, "scrimmage"),
    scrimmage != null && [arrow(2 * yard), arrow(field.width_mm - 2 * yard)],
  ];
}

/** A base's outline, with a notch at its front: solid for the offense, dashed for the defense. */
export function outline(base, figure) {
  const nose = base.length_mm / 2;
  const half = base.width_mm / 5;
  return svg(
    "g",
    { class: `figure ${figure.team}`, transform: at(figure, figure.heading), "data-figure": figure.id },
    figure.fallen
      ? svg("path", { d: `M${-nose} ${-nose}L${nose} ${nose}M${-nose} ${nose}L${nose} ${-nose}` })
      : [
          svg("path", { d: basePath(base) }),
          svg("path", { class: "nose", d: `M${nose} ${-half}l${half} ${half}l${-half} ${half}z` }),
        ],
  );
}

export const ring = (point, radiusMm, kind) =>
  svg("circle", { class: `ring ${kind}`, transform: at(point), r: radiusMm });

export const ball = (piece) => svg("ellipse", { class: "ball", transform: at(piece, piece.heading), rx: 8, ry: 5 });

export const track = (points, kind) =>
  svg("polyline", { class: `track ${kind}`, points: points.map(({ x, y }) => `${x},${-y}`).join(" ") });

/** The ball on a yard line. */
export const spotMark = (field, yard) =>
  yard != null && ball({ x: yard * yardMm(field), y: field.width_mm / 2, heading: 0 });
