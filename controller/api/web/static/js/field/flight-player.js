// Plays a clip with the path of each throw and kick drawn on it, and a ring on any figures that it was opened for.

import { ring, track } from "./marks.js";
import { ClipPlayer } from "./player.js";

/** @typedef {{ frame: number, x: number, y: number }} FlightPoint */
/** @typedef {{ kind: string, path: FlightPoint[], touch: FlightPoint | null, hit: number | null, hit_team: string | null, doubt: string | null }} Flight */
/** @typedef {{ left: number, right: number, bottom: number, top: number }} Extent */

const CLOSE_UP_MM = 60; // above the first touch and below it
const BALL_RING_MM = 11;
const DRAWN_FOR_S = 0.8; // before a flight and after it

/** @param {Flight} flight */
export function flightText({ kind, hit, hit_team: team, doubt }) {
  const whom = hit === null ? "nobody" : team === "defense" ? "a defender" : "an attacker";
  return `${kind === "kick" ? "Kick" : "Throw"}: it ${doubt ? "may have " : ""}hit ${whom}`;
}

/** @param {Flight} flight */
export const touchFrame = ({ touch, path }) => (touch ?? path[path.length - 1]).frame;

export class FlightPlayer extends ClipPlayer {
  /** @type {number[]} */
  ringed = [];

  /** The flight that the frame on show belongs to.
   * @returns {Flight | undefined} */
  get flight() {
    const { frames, summary } = this.clip;
    const nowS = frames[this.index].t;
    const isNow = (/** @type {Flight} */ { path }) =>
      frames[path[0].frame].t - DRAWN_FOR_S <= nowS && nowS <= frames[path[path.length - 1].frame].t + DRAWN_FOR_S;
    return summary.flights.findLast(isNow);
  }

  /** @param {ImageBitmap} bitmap @param {Extent} extent @param {Extent} shown */
  showPicture(bitmap, extent, shown) {
    const touch = this.enlarged && this.flight?.touch;
    const closeUp = touch && {
      left: touch.x - 2 * CLOSE_UP_MM,
      right: touch.x + 2 * CLOSE_UP_MM,
      bottom: touch.y - CLOSE_UP_MM,
      top: touch.y + CLOSE_UP_MM,
    };
    super.showPicture(bitmap, extent, closeUp || shown);
  }

  /** @param {unknown[]} marks */
  mark(...marks) {
    const { flight, index, clip } = this;
    /** @type {{ id: number, x: number, y: number }[]} */
    const figures = clip.frames[index].figures;
    const radiusMm = 0.8 * clip.base.length_mm;
    const hit = flight && index >= touchFrame(flight) && figures.find(({ id }) => id === flight.hit);
    const ball = flight?.path.find(({ frame }) => frame === index);
    super.mark(
      ...marks,
      figures.filter(({ id }) => this.ringed.includes(id)).map((figure) => ring(figure, radiusMm, "warned")),
      flight && track(flight.path, "thrown"),
      hit && ring(hit, radiusMm, "receiver"),
      ball && ring(ball, BALL_RING_MM, "carrier"),
    );
  }
}
