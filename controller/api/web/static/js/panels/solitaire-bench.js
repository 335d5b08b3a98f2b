// One team's card in the dice panel: who is out, morale and leadership, and the values that the coach can set.

import { button, checkbox, folded, form, h, hint, labelled, row, select, table } from "../dom.js";
import { needed, numberField, optionsOf } from "../fields.js";
import { fields, neededJersey, numbersField, numbersIn } from "../forms.js";
import { FIELDS } from "../schema.js";

const MEASURES = optionsOf(FIELDS.SitOut.unit, { games: "Games after this", season: "The season" });
const COACHES = optionsOf(FIELDS.SetBench.leadership, { head: "Head coach", offense: "Offense's coach", defense: "Defense's coach" });
const RATINGS = [
  ["penalty_chart", "penalty_offense", "Penalties, offense"],
  ["penalty_chart", "penalty_defense", "Penalties, defense"],
  ["fumble_chart", "fumble_offense", "Fumbles, offense"],
  ["fumble_chart", "fumble_defense", "Fumbles, defense"],
];

export function drawBench(team, name, bench, options, { ask, can }) {
  const on = (option) => options.includes(option);
  const led = on("leadership") || on("rattled_players");
  const forPlayer = (label, command, number) => button(label, () => ask({ ...command, team, number }));
  const standing = [
    on("home_field") && `Morale ${bench.morale}.`,
    led && `Leadership ${bench.leadership.head}${bench.ejected ? ", ejected" : ""}.`,
    bench.out.length === 0 && "Nobody is out.",
  ];
  const out = bench.out.map(({ name, number, reason, until }) => [
    name,
    `${until}: ${reason}`,
    forPlayer("Reinstate", { do: "reinstate" }, number),
  ]);
  const moods = bench.players.map(({ name, number, morale, trusted, demoted }) => [
    h("p", {}, `${name}: morale ${morale}${demoted ? ", no longer a starter" : ""}.`),
    (trusted || demoted) &&
      row(
        trusted && forPlayer("Played well", { do: "judge_player", played: "well" }, number),
        trusted && forPlayer("Played poorly", { do: "judge_player", played: "poorly" }, number),
        demoted && forPlayer("Start him again", { do: "reinstate" }, number),
      ),
  ]);
  const values = benchForm(team, bench, on, led, ask);
  return [
    h("h3", {}, name),
    h("p", {}, standing.filter(Boolean).join(" ")),
    out.length > 0 && table(["Player", "Out", ""], out),
    moods,
    can("rally_squad") && !bench.rallied && row(button("Rally the squad", () => ask({ do: "rally_squad", team }))),
    values.querySelector("[name]") && folded("Ratings and values", values),
    h(
      "details",
      {},
      h("summary", {}, "Sit a player out, or start a season"),
      form(
        "Sit him out",
        (values) => ask({ do: "sit_out", team, ...values }),
        fields(
          neededJersey(),
          numberField("length", "For", 1, needed(FIELDS.SitOut.length)),
          labelled("Counted in", select("unit", MEASURES)),
        ),
      ),
      hint("A new season heals everyone, and resets leadership, morale and streaks."),
      row(button("New season", () => ask({ do: "new_season", team }))),
    ),
  ];
}

function benchForm(team, bench, on, led, ask) {
  const points = (name, label, value) => numberField(name, label, value, needed(FIELDS.SetBench[name] ?? FIELDS.SetBench.leadership));
  function save({ head, offense, defense, morale, captains = "", ...values }) {
    // Morale is sent only if edited, so that a new streak or venue can move it.
    const edited = morale === bench.morale ? {} : { morale };
    const named = on("rattled_players") ? { captains: numbersIn(captains) } : {};
    return ask({ do: "set_bench", team, leadership: { head, offense, defense }, ...values, ...edited, ...named });
  }
  return form(
    "Save",
    save,
    fields(
      RATINGS.map(([option, name, label]) => on(option) && labelled(label, select(name, optionsOf(FIELDS.SetBench[name]), bench.ratings[name]))),
      on("rattled_players") && numbersField("captains", "Captains' jerseys", bench.captains.join(" ")),
      led && COACHES.map(([coach, label]) => points(coach, label, bench.leadership[coach])),
      on("home_field") && [
        points("morale", "Team morale", bench.morale),
        points(`${team}_streak`, `${team === "home" ? "Home" : "Away"} wins in a row`, bench[`${team}_streak`]),
      ],
    ),
    on("trainer") && checkbox("has_trainer", "Has a trainer", bench.has_trainer),
    on("home_field") && team === "home" && checkbox("tough_venue", "One of the toughest venues", bench.tough_venue),
  );
}
