// Set-up, the firmware and the doctor: what each will do, and the way to its own page.

import { button, h, hint, row, section } from "../dom.js";
import { attempt } from "../saved.js";

const RETRY_MS = 200;

/** The table is put away first, and then the same address serves the dialogue. */
async function goToDialogue() {
  const answer = await fetch("/api/dialogue").catch(() => null);
  if (answer?.ok) location.replace("/");
  else setTimeout(goToDialogue, RETRY_MS);
}

/** @param {string} job @param {string} title @param {string} what */
function panel(job, title, what) {
  /** @param {HTMLElement} body */
  function open(body) {
    const begin = async () => {
      if (!(await attempt(["POST", `/api/computer/${job}`]))) return;
      body.replaceChildren(hint("One moment…"));
      goToDialogue();
    };
    const pause = hint("The pedal and the camera pause meanwhile. An open game is kept.");
    body.append(section("What this does", h("p", {}, what), pause, row(button("Begin", begin, { class: "primary" }))));
  }
  return { title, open };
}

export const setup = panel(
  "setup",
  "Set up the board",
  "It finds the motor's switch, the pedals and the camera, and tests them with you. The motor runs only when you press the button that says so.",
);
export const flash = panel(
  "flash",
  "Load the firmware",
  "It puts Bumpboard's program into an Arduino Uno or Nano, in place of whatever is there. Setting up the board offers this too.",
);
export const doctor = panel(
  "doctor",
  "Check everything",
  "It tries each part, and says what to do about each fault. It never starts the motor.",
);
