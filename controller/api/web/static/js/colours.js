// Team colours, and lettering that can be read on them.

const USUAL = { home: "#c8102e", away: "#1d5fd1" };

export const teamColour = (game, side) => game?.teams[side].colour ?? USUAL[side];

function isLight(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((pair) => (parseInt(pair, 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2;
}

/** A `style` attribute that sets --team and --ink. */
export function teamStyle(game, side) {
  const colour = teamColour(game, side);
  return `--team:${colour};--ink:${isLight(colour) ? "#000" : "#fff"}`;
}
