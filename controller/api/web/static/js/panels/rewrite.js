// Rewriting any down of the open game. The plays after it are scored again.

import { hint, section } from "../dom.js";
import { sendAndClose } from "../forms.js";
import { view } from "../link.js";
import { correctionForm } from "./play.js";

export const title = "Rewrite a play";

export function rewriting(game, down, close) {
  const replace = (correction) => sendAndClose({ do: "overrule", number: down.number, ...correction }, close);
  return [hint(down.text), correctionForm("Replace it", replace, game, down)];
}

export function open(body, { down, close }) {
  body.append(section(`Play ${down.number}`, rewriting(view.game, down, close)));
}
