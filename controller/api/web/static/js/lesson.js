// A first visit to the simulated board teaches the pedal, the tap and Undo, by doing each once.

import { onAnswer, onView } from "./link.js";
import { view } from "./view.js";

const TAUGHT_KEY = "bumpboard.taught";
const STEPS = ["pedal", "tap", "undo", "finish"];

/** @type {string | undefined} */
let step = localStorage.getItem(TAUGHT_KEY) ? undefined : STEPS[0];
let changed = () => {};

/** @param {string | undefined} next */
function goTo(next) {
  step = next;
  if (!next) localStorage.setItem(TAUGHT_KEY, "yes");
  changed();
}

export const beginLesson = () => goTo(STEPS[0]);
export const endLesson = () => goTo(undefined);
export const canLearn = () => Boolean(view.state.camera?.simulated && view.hello.paired && !view.game);

function advice() {
  const { moment, motor, can_resume } = view.state;
  if (step === "pedal") return "The space bar is the pedal, and so is the green button. Press it for the snap.";
  if (step === "undo" && can_resume) return "Every change is told below, beside Undo. Press Undo to take that back.";
  if (step === "finish") return "Now press the pedal after each stop. The camera ends the play at the tackle.";
  if (motor) return "The board runs, and stops by itself.";
  if (moment !== "stoppage") return "Press the pedal until the board stops for a stoppage.";
  return "A gold frame means that the field wants a tap. Tap any figure to give him the ball.";
}

/** What to show now, if anything. */
export const lesson = () => step && canLearn() && !view.state.tuning && `${STEPS.indexOf(step) + 1} of ${STEPS.length}. ${advice()}`;

/** @param {() => void} draw */
export function startLesson(draw) {
  changed = draw;
  let wasUnderWay = false;
  onAnswer((/** @type {{ do: string }} */ command) => {
    if (step === "tap" && command.do === "tap" && view.state.can_resume) goTo("undo");
    else if (step === "undo" && command.do === "undo") goTo("finish");
  });
  onView(() => {
    const { motor, moment } = view.state;
    if (step === "pedal" && motor && canLearn()) goTo("tap");
    else if (step === "undo" && motor) goTo("tap");
    else if (step === "finish" && moment === "dead" && wasUnderWay) endLesson();
    wasUnderWay = !["set", "dead"].includes(moment);
  });
}
