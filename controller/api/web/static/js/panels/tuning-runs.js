// What the tuning bench has measured of one player.

import { button, folded, h, hint, section, svg, table } from "../dom.js";
import { change, playerText } from "../saved.js";

/** @typedef {import("server/saved").Row} Row */
/** @typedef {import("server/saved").Run} Run */
/**
 * @typedef {object} Column
 * @property {"time_s" | "top_mm_s" | "drift_deg_per_100mm" | "push_mm"} key
 * @property {string} label
 * @property {number} digits
 * @property {(row: Row) => number | null} rank the lowest is the best
 * @property {(row: Row, mean: number) => string} [text]
 */

/** @param {number} drift */
const driftText = (drift) => `${Math.abs(drift).toFixed(1)}°${drift > 0 ? "L" : "R"}`;

/** @type {Column[]} */
export const MEASURES = [
  { key: "time_s", label: "40 yd", digits: 2, rank: ({ time_s }) => time_s && time_s.mean },
  { key: "top_mm_s", label: "Top", digits: 0, rank: ({ top_mm_s }) => top_mm_s && -top_mm_s.mean },
  {
    key: "drift_deg_per_100mm",
    label: "Drift",
    digits: 1,
    rank: ({ drift_deg_per_100mm: drift }) => drift && Math.abs(drift.mean),
    text: (_, mean) => driftText(mean),
  },
  {
    key: "push_mm",
    label: "Push",
    digits: 0,
    rank: ({ pushes, pushes_won }) => (pushes ? -pushes_won / pushes : null),
    text: ({ pushes, pushes_won }) => `${String(pushes_won).replace(/^0?\.5$|\.5$/, "½")} of ${pushes}`,
  },
];

/** @param {Column} column @param {Row} row */
export function measureCell({ key, digits, text }, row) {
  const measure = row[key];
  if (!measure) return "–";
  const { mean, spread, change } = measure;
  const small = (/** @type {string} */ words) => h("small", {}, key === "push_mm" ? `${words} mm` : words);
  return [
    text?.(row, mean) ?? mean.toFixed(digits),
    spread !== null && small(`±${spread.toFixed(digits)}`),
    change !== null && small(`${change < 0 ? "▼" : "▲"}${Math.abs(change).toFixed(digits)}`),
  ];
}

/** @param {Row} row */
function paths({ runs, earlier }) {
  const now = runs.flatMap(({ sprint, left_out }) => (sprint && !left_out ? [sprint] : []));
  if (now.length === 0) return false;
  const sideYd = Math.max(6, ...[...now, ...earlier].flatMap(({ path }) => path.map(([, left]) => Math.abs(Number(left)) + 1)));
  /** @param {import("server/saved").Sprint} sprint @param {string} kind */
  const drawn = ({ path }, kind) => svg("polyline", { class: kind, points: path.map(([ahead, left]) => `${ahead},${-Number(left)}`).join(" ") });
  const yardLines = [0, 10, 20, 30, 40].map((x) => svg("line", { x1: x, x2: x, y1: -sideYd, y2: sideYd }));
  const frame = { class: "paths", viewBox: `-1 ${-sideYd} 43 ${2 * sideYd}`, role: "img", "aria-label": "His paths" };
  return [
    svg("svg", frame, yardLines, earlier.map((each) => drawn(each, "earlier")), now.map((each) => drawn(each, "now"))),
    earlier.length > 0 && hint("Dashed: the last time."),
  ];
}

/** @param {Run} run */
function runText({ sprint, push }) {
  if (push) return `${push.gain_mm < 0 ? "Gave" : "Won"} ${Math.abs(push.gain_mm).toFixed(0)} mm against #${push.against.number}`;
  const drift = sprint?.drift_deg_per_100mm;
  return [sprint?.time_s ? `${sprint.time_s.toFixed(2)} s` : "Short", `${sprint?.top_mm_s.toFixed(0)} mm/s`, drift && driftText(drift)].filter(Boolean).join(" · ");
}

/** @param {string} team @param {Row} row */
export function runsCard(team, row) {
  /** @param {Run} run */
  function line(run) {
    /** @param {boolean} out @returns {import("../saved.js").Call} */
    const call = (out) => ["POST", `/api/tuning/${team}/runs?${new URLSearchParams({ number: `${run.number}`, at: run.at, left_out: `${out}` })}`];
    const flip = () => change(`A run of #${run.number} ${run.left_out ? "counts again" : "is left out"}.`, call(!run.left_out), () => call(run.left_out));
    return [run.left_out ? h("s", {}, runText(run)) : runText(run), button(run.left_out ? "Count it" : "Leave out", flip)];
  }
  return section(playerText(row), paths(row), folded(`Runs of #${row.number}`, table(["Run", ""], row.runs.map(line))));
}
