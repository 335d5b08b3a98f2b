// Pairing a phone, and the pages for a stream or a tournament.

import { h, hint, section } from "../dom.js";
import { get, view } from "../link.js";

export const title = "Phones and streams";

const PAGES = [
  ["Score bug", "/overlay/scorebug"],
  ["Field view", "/overlay/field"],
  ["League standings", "/overlay/standings"],
  ["Tournament scores", "/tournament"],
];

async function pairing() {
  if (!view.hello.paired) return hint("Scan the QR code on Bumpboard's computer.");
  if (!(await get("/api/pairing")).url) return hint("Start Bumpboard with --lan, and a QR code appears here.");
  return [
    h("img", { class: "qr", src: "/api/pairing.svg", alt: "The QR code that pairs a phone" }),
    hint("Whoever scans this can start the motor. Keep it off your stream."),
  ];
}

export async function open(body) {
  const link = ([name, path]) =>
    h("p", {}, name, h("br"), h("a", { href: path, target: "_blank" }, location.origin + path));
  body.append(
    section("Pair a phone", await pairing()),
    section("For an audience", hint("These only watch. In OBS, add one as a Browser source."), PAGES.map(link)),
  );
}
