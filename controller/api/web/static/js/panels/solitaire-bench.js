// One team's card in the dice panel: who is out, morale and leadership, and the values that the coach can set.

import { button, checkbox, form, h, hint, labelled, numberInput, row, select, table, textInput } from "../dom.js";
import { fields, neededJersey, numbersIn } from "../forms.js";

const MEASURES = [
  ["plays", "plays"],
  ["series", "series"],
  ["quarters", "quarters"],
  ["games", "games after this"],
  ["season", "the season"],
];
const COACHES = [
  ["head", "Head coach"],
  ["offense", "Offensive coordinator"],
  ["defense", "Defensive coordinator"],
];
const RATINGS = [
  ["penalty_chart", "penalty_offense", "Penalties, offense"],
  ["penalty_chart", "penalty_defense", "Penalties, defense"],
  ["fumble_chart", "fumble_offense", "Fumbles, offense"],
  ["fumble_chart", "fumble_defense", "Fumbles, defense"],
];
const GRADES = [..."ABCDF"].map((grade) => [grade, grade]);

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
  return [
    h("h3", {}, name),
    h("p", {}, standing.filter(Boolean).join(" ")),
    out.length > 0 && table(["Player", "Out", ""], out),
    moods,
    can("rally_squad") && !bench.rallied && row(button("Rally the squad", () => ask({ do: "rally_squad", team }))),
    h("details", {}, h("summary", {}, "Ratings and values"), benchForm(team, bench, on, led, ask)),
    h(
      "details",
      {},
      h("summary", {}, "Sit a player out, or start a season"),
      form(
        "Sit him out",
        (values) => ask({ do: "sit_out", team, ...values }),
        fields(
          neededJersey(),
          labelled("For", numberInput("length", 1, { min: 0, max: 99 })),
          labelled("Counted in", select("unit", MEASURES)),
        ),
      ),
      hint("A new season heals everyone, and resets leadership, morale and streaks."),
      row(button("New season", () => ask({ do: "new_season", team }))),
    ),
  ];
}

function benchForm(team, bench, on, led, ask) {
  const points = (name, label, value, min = 0, max = 20) => labelled(label, numberInput(name, value, { min, max }));
  function save({ head, offense, defense, morale, captains = "", ...values }) {
    const numbers = numbersIn(captains, "the captains' jerseys");
    if (!numbers) return;
    // Morale is sent only if edited, so that a new streak or venue can move it.
    const edited = morale === bench.morale ? {} : { morale };
    const named = on("rattled_players") ? { captains: numbers } : {};
    ask({ do: "set_bench", team, leadership: { head, offense, defense }, ...values, ...edited, ...named });
  }
  return form(
    "Save",
    save,
    fields(
      RATINGS.map(([option, name, label]) => on(option) && labelled(label, select(name, GRADES, bench.ratings[name]))),
      on("rattled_players") && labelled("Captains' jerseys", textInput("captains", bench.captains.join(" "))),
      led && COACHES.map(([coach, label]) => points(coach, label, bench.leadership[coach])),
      on("home_field") && [
        points("morale", "Team morale", bench.morale),
        points(`${team}_streak`, `${team === "home" ? "Home" : "Away"} wins in a row`, bench[`${team}_streak`], -99, 99),
      ],
    ),
    on("trainer") && checkbox("has_trainer", "Has a trainer", bench.has_trainer),
    on("home_field") && team === "home" && checkbox("tough_venue", "One of the toughest venues", bench.tough_venue),
  );
}
