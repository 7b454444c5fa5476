// How a side looks: its colour, and a pattern for those who cannot tell colours apart.

import { element } from "../dom.js";

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

// Strokes in a square of 16, which divides a tile, so that patterns run on from tile to tile.
const SIZE = 16;
const PATTERNS = [
  "M-4 4 4-4M-4 12 12-4M-4 20 20-4M4 20 20 4M12 20 20 12",
  "M4 3.5v1M12 11.5v1M12 3.5v1M4 11.5v1",
  "M0 4h16M0 12h16",
  "M-4 12 4 20M-4 4 12 20M-4-4 20 20M4-4 20 12M12-4 20 4",
  "M4 1.5v5M1.5 4h5M12 9.5v5M9.5 12h5",
  "M4 0v16M12 0v16",
  "M-4 20 20-4M-4-4 20 20",
  "m0 6 4-4 4 4 4-4 4 4M0 14l4-4 4 4 4-4 4 4",
  "M11.5 8a3.5 3.5 0 1 0-7 0 3.5 3.5 0 0 0 7 0",
];
const swatches = new Map();

/** One of several looks. Sides made one after another get different ones. A key is like "player:7". */
export const lookOf = (side, looks) => looks[(Number(side?.split(":")[1]) + (side?.startsWith("clan") ? 4 : 0) || 0) % looks.length];

const patternOf = (side) => lookOf(side, PATTERNS);

/** A small canvas with the side's pattern, to repeat over its colour. */
export function patternImage(side, scale) {
  const key = `${patternOf(side)} ${scale} ${darkScheme.matches}`;
  if (!swatches.has(key)) {
    const canvas = element("canvas", { width: SIZE * scale, height: SIZE * scale });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.scale(scale, scale);
    Object.assign(context, { strokeStyle: darkScheme.matches ? "#ffffff38" : "#ffffff8c", lineWidth: 1.6, lineCap: "round" });
    context.stroke(new Path2D(patternOf(side)));
    swatches.set(key, canvas);
  }
  return swatches.get(key);
}

/** The colour drawn towards the page's ink, so that even white or black land has a visible edge. */
export function edgeColour(colour) {
  const [ink, share] = darkScheme.matches ? [255, 0.3] : [20, 0.25];
  const channels = [1, 3, 5].map((at) => Math.round(parseInt(colour.slice(at, at + 2), 16) * (1 - share) + ink * share));
  return `rgb(${channels})`;
}

/** Gives a `.swatch` element the look of a side's land. */
export function dress(swatch, side, colour) {
  swatch.style.setProperty("--colour", colour);
  if (swatch.dataset.side === side) return swatch;
  swatch.dataset.side = side;
  const canvas = element("canvas", { width: 64, height: 64 });
  const context = canvas.getContext("2d");
  context.fillStyle = context.createPattern(patternImage(side, 2), "repeat");
  context.fillRect(0, 0, 64, 64);
  swatch.replaceChildren(canvas);
  return swatch;
}
