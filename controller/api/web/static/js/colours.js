// Team colours, and lettering that can be read on them.

const USUAL = { home: "#c8102e", away: "#1d5fd1" };

const PALETTE = [USUAL.away, USUAL.home, "#1b7d41", "#f47a20", "#5b2c91", "#ffc72c", "#00838f", "#7a1f3d", "#202020", "#e8e8e8"];

/** The colour that the fewest of these teams wear. */
export function freeColour(teams) {
  const wearers = (colour) => teams.filter((team) => team.colour?.toLowerCase() === colour).length;
  return [...PALETTE].sort((a, b) => wearers(a) - wearers(b))[0];
}

/** The visitors change if both teams would wear the same. */
export function teamColour(game, side) {
  const [home, own] = ["home", side].map((each) => game?.teams[each].colour?.toLowerCase() ?? USUAL[each]);
  return side === "away" && own === home ? freeColour([{ colour: home }]) : own;
}

function isLight(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((pair) => (parseInt(pair, 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179;
}

/** A `style` attribute that sets --team and --ink. */
export function teamStyle(game, side) {
  const colour = teamColour(game, side);
  return `--team:${colour};--ink:${isLight(colour) ? "#000" : "#fff"}`;
}
