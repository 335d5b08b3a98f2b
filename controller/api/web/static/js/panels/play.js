// Entering a play that the board did not see, or replacing the last one.

import { checkbox, form, h, hint, labelled, section, select } from "../dom.js";
import { fields, jerseyField, named, readSpots, sendAndClose, spotField } from "../forms.js";
import { view } from "../link.js";
import { otherSide } from "../words.js";

export const title = "Enter a play";

const KICKS = ["punt", "field_goal", "kickoff"];
const TURNOVERS = ["interception", "fumble_lost"];
const CHANGES_HANDS = [...KICKS, ...TURNOVERS];
const FUMBLES = ["fumble", "fumble_lost"];
const PASSES = ["pass", "sack", "incomplete", "interception"];
const FROM_SCRIMMAGE = ["run", ...PASSES, "fumble", "fumble_lost", "spike", "kneel", "punt", "field_goal"];
const KICK_RESULTS = ["returned", "fair_catch", "downed", "short", "blocked"];

/** The form for a play by `offense`, of one of `kinds`. It starts out as `play`, and `submit` is given its values. */
function playForm(label, submit, { game, offense, kinds, play, near }, ...extra) {
  const parts = [];
  const only = (wantedFor, control) => {
    const part = h("fieldset", {}, control);
    parts.push([wantedFor, part]);
    return part;
  };
  const showFor = (chosen) => {
    for (const [wantedFor, part] of parts) part.hidden = part.disabled = !wantedFor.includes(chosen);
  };
  const except = (...left) => kinds.filter((each) => !left.includes(each));
  const carried = except("incomplete", "spike");
  const spot = (name, label) => spotField(name, label, game, offense, play[name], { near });
  const jersey = (name, label) => jerseyField(name, label, play[name]);
  const tick = (name, label) => checkbox(name, label, play[name]);
  const { name } = game.teams[offense];
  const holders = [
    ["", "The other team"],
    ["offense", name],
  ];
  const element = form(
    label,
    (values) => submit(readSpots(values)),
    extra,
    fields(
      labelled("Play", select("kind", named(kinds), play.kind, { onchange: (event) => showFor(event.target.value) })),
      only(KICKS, labelled("The kick was", select("result", [["", "—"], ...named(KICK_RESULTS)], play.result))),
      only(TURNOVERS, labelled("The ball was", select("result", [["", "—"], ...named(["returned"])], play.result))),
      only(CHANGES_HANDS, spot("changed_at", "Caught at")),
      only(FUMBLES, spot("fumbled_at", "Fumbled at")),
      only(carried, spot("end", "Ball dead at")),
      only(CHANGES_HANDS, labelled("Ball ends with", select("recovered_by", holders, play.recovered_by))),
    ),
    fields(
      only(FUMBLES, tick("caught", "After a catch")),
      only(["field_goal"], tick("good", "Good")),
      only(carried, tick("out_of_bounds", "Out of bounds")),
      only(CHANGES_HANDS, tick("touchback", "Touchback")),
    ),
    fields(
      only([...PASSES, ...FUMBLES], jersey("passer", "Passer #")),
      only(except(...KICKS, "sack", "spike"), jersey("carrier", "Carrier #")),
      only(KICKS, jersey("kicker", "Kicker #")),
      only(CHANGES_HANDS, jersey("returner", "Returner #")),
      only(carried, jersey("tackler", "Tackler #")),
    ),
    hint(`A touchdown by ${name} is at ${game.teams[otherSide(offense)].abbreviation} 0. Jerseys may be left empty.`),
  );
  showFor(play.kind);
  return element;
}

/** The form that corrects a down. `submit` is given the `play` for an overrule, and all the form's values. */
export function correctionForm(label, submit, game, { team: offense, entry: play, before }, ...extra) {
  const { flags, chosen, across_yd, took_s } = play; // the form does not show these, and must not lose them
  const corrected = ({ team, ...values }) => submit({ play: { ...values, flags, chosen, across_yd, took_s } }, { team });
  const kinds = play.kind === "kickoff" ? [play.kind] : FROM_SCRIMMAGE;
  return playForm(label, corrected, { game, offense, kinds, play, near: before.ball_on }, ...extra);
}

export function open(body, { close }) {
  const { game } = view;
  const submit = (play) => sendAndClose({ do: "play", ...play }, close);
  const kinds = game.play_kinds;
  const entry = playForm("Enter it", submit, { game, offense: game.possession, kinds, play: { kind: kinds[0] } });
  body.append(section(`${game.teams[game.possession].name}, ${game.down_text} at ${game.spot_text}`, entry));
}
