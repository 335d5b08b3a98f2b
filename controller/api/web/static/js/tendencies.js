// How a team leans when Bumpboard coaches it.

import { labelled, select } from "./dom.js";
import { fields } from "./forms.js";

/** @typedef {import("server/saved").Tendencies} Tendencies */

/** From -2 to 2. */
const LEANS = {
  passing: ["Run or pass", "Loves to run", "Likes to run", "Balanced", "Likes to pass", "Loves to pass"],
  boldness: ["Fourth downs", "Very careful", "Careful", "Average", "Bold", "Very bold"],
  blitzing: ["Blitzes", "Rarely", "Seldom", "Average", "Often", "Very often"],
};

/** @param {Tendencies | undefined} tendencies */
export const tendencyFields = (tendencies) =>
  fields(
    Object.entries(LEANS).map(([name, [label, ...steps]]) => {
      const now = tendencies?.[/** @type {keyof LEANS} */ (name)] ?? 0;
      return labelled(label, select(name, steps.map((words, step) => [String(step - 2), words]), String(now)));
    }),
  );

/** @param {Record<string, string>} values @returns {Tendencies} */
export const tendenciesIn = ({ passing, boldness, blitzing }) => ({ passing: +passing, boldness: +boldness, blitzing: +blitzing });
