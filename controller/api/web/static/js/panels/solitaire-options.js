// The new-game form's switches for solitaire play.

import { checkbox, h, labelled, select, valuesOf } from "../dom.js";
import { optionsOf } from "../fields.js";
import { fields } from "../forms.js";
import { DICE_OPTIONS, FIELDS } from "../schema.js";

const SWITCHES = optionsOf(
  { options: DICE_OPTIONS.filter((name) => !(name in FIELDS.SolitaireOptions)) },
  {
    penalty_chart: "Rated penalty chart",
    fumble_chart: "Rated fumble chart",
    priority_chart: "Bowl Bound priority chart",
    timing_chart: "Bowl Bound timing chart runs the clock",
    trainer: "Athletic trainer",
    leadership: "Challenges cost leadership",
    rattled_players: "Rattled players and captains",
    home_field: "Home-field morale",
  },
);
const INJURIES = optionsOf(FIELDS.SolitaireOptions.injuries, { off: "None" });
const EDITIONS = optionsOf(FIELDS.SolitaireOptions.priority_edition, {
  "set-1": "Set 1 (1971)",
  "set-2": "Set 2 (1978)",
  "set-2-alternate": "Set 2 alternate",
  "set-3": "Set 3 (1989)",
});

/** `options` are the rule set's own. `value()` has the shape of a rule file's [solitaire] section. */
export function solitaireOptions(options = {}) {
  const element = h(
    "fieldset",
    {},
    SWITCHES.map(([name, label]) => checkbox(name, label, options[name])),
    fields(
      labelled("Injuries", select("injuries", INJURIES, options.injuries)),
      labelled("Priority edition", select("priority_edition", EDITIONS, options.priority_edition)),
    ),
  );
  const anyOn = DICE_OPTIONS.some((name) => options[name] && options[name] !== "off");
  return { element, anyOn, value: () => valuesOf(element) };
}
