// A coach's challenge of the last play.

import { choice, form, hint, section } from "../dom.js";
import { sendAndClose } from "../forms.js";
import { view } from "../link.js";
import { SIDES } from "../words.js";
import { correctionForm } from "./play.js";

export const title = "Challenge";

export function open(body, { close }) {
  const { game, state } = view;
  const counted = !state.solitaire?.options.includes("leadership"); // which pays for challenges instead
  const left = (side) => (counted ? ` (${game.challenges[side]} left)` : "");
  const teams = SIDES.map((side) => [side, game.teams[side].name + left(side)]);
  const challenger = () =>
    choice("team", "Challenged by", teams, SIDES.find((side) => game.challenges[side] > 0) ?? "home");
  const stands = ({ team }) => sendAndClose({ do: "challenge", team }, close);
  const reversed = (correction, { team }) => sendAndClose({ do: "challenge", team, ...correction }, close);
  body.append(
    section("The call stands", hint(game.last_down.text), form("It stands", stands, challenger())),
    section("The call is reversed", correctionForm("Reverse it", reversed, game, game.last_down, challenger())),
  );
}
