// A drawn field, for a board without a camera and for play diagrams. SVG's y points down, so y is negated.

import { teamStyle } from "../colours.js";
import { svg } from "../dom.js";
import { otherSide, paintedYard } from "../words.js";
import { END_ZONE_YD, yardMm } from "./geometry.js";

const HASH_SHARES = [0.02, 0.375, 0.625, 0.98]; // of the width

const steps = (first, last, step) => Array.from({ length: (last - first) / step + 1 }, (_, n) => first + n * step);

/** `game` names the end zones, and may be null. */
export function turf(field, game) {
  const yard = yardMm(field);
  const width = field.width_mm;
  const band = (from, yards, attributes) =>
    svg("rect", { x: from * yard, y: -width, width: yards * yard, height: width, ...attributes });
  const number = (at, share) =>
    svg("text", { x: at * yard, y: -share * width, "font-size": 5 * yard }, paintedYard(at));

  function endZone(from, side, turnDeg) {
    const name = game?.teams[side].name ?? "Bumpboard";
    const place = `translate(${(from + END_ZONE_YD / 2) * yard} ${-width / 2}) rotate(${turnDeg})`;
    const size = Math.min(6.5 * yard, (1.5 * width) / name.length);
    return svg(
      "g",
      { class: "end-zone", style: game && teamStyle(game, side) },
      band(from, END_ZONE_YD),
      svg("text", { transform: place, "font-size": size }, name),
    );
  }

  const defendsLeft = game && (game.direction === "right" ? game.possession : otherSide(game.possession));
  const lines = steps(0, 100, 5).map((at) => `M${at * yard} 0v${-width}`);
  const hashes = steps(1, 99, 1).flatMap((at) =>
    HASH_SHARES.map((share) => `M${at * yard} ${0.4 * yard - share * width}v${-0.8 * yard}`),
  );
  return [
    steps(0, 95, 5).map((from) => band(from, 5, { class: from % 10 ? "grass light" : "grass" })),
    endZone(-END_ZONE_YD, defendsLeft, -90),
    endZone(100, otherSide(defendsLeft), 90),
    svg("path", { class: "chalk", d: [...lines, ...hashes].join(""), "stroke-width": 0.18 * yard }),
    band(-END_ZONE_YD, 100 + 2 * END_ZONE_YD, { class: "chalk", "stroke-width": 0.6 * yard }),
    steps(10, 90, 10).map((at) => [number(at, 0.16), number(at, 0.84)]),
  ];
}
