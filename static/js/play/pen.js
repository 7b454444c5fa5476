// What a game draws one tile of the map with. Lengths are CSS pixels from the tile's top left corner.

import { darkScheme, edgeColour, patternImage } from "./colours.js";

export const TILE = 256;
const UNKNOWN = "#8a8f98";

/** Web Mercator, with the world as a square of side 1. */
export function project(lat, lng) {
  const sine = Math.sin((Math.max(-89, Math.min(89, lat)) * Math.PI) / 180);
  return [lng / 360 + 0.5, 0.5 - Math.atanh(sine) / (2 * Math.PI)];
}

/** An east-west distance in that square, taken the short way round the globe. */
export const shortWay = (dx) => dx - Math.round(dx);

/** Where a tile lies. */
export class Frame {
  constructor({ x, y, z }) {
    this.zoom = z;
    /** The width of the world in pixels. */
    this.scale = TILE * 2 ** z;
    this.centre = [((x + 0.5) * TILE) / this.scale, ((y + 0.5) * TILE) / this.scale];
  }

  /** The pixel of a projected point, in the copy of the world that is nearest. */
  pixel([x, y]) {
    return [shortWay(x - this.centre[0]) * this.scale + TILE / 2, (y - this.centre[1]) * this.scale + TILE / 2];
  }

  /** Whether anything within `reach` pixels of this pixel shows on the tile. */
  sees(x, y, reach) {
    return x > -reach && x < TILE + reach && y > -reach && y < TILE + reach;
  }
}

export class Pen extends Frame {
  #sides;
  #density;
  #patterns = new Map();

  constructor(coords, context, density, sides) {
    super(coords);
    this.context = context;
    this.#density = density;
    this.#sides = sides;
    /** Colours of the page, for what belongs to no side. */
    [this.ink, this.paper] = darkScheme.matches ? ["#edf0f4", "#141922"] : ["#1c2330", "#fffefb"];
  }

  colour(side) {
    return this.#sides.get(side)?.colour ?? UNKNOWN;
  }

  edge(side) {
    return edgeColour(this.colour(side));
  }

  /** Fills the current path as the side's land. */
  fillLand(side, patterned = true) {
    this.fill(this.colour(side), 0.55);
    if (patterned) this.fill(this.#pattern(side));
  }

  fill(style, alpha = 1) {
    this.context.fillStyle = style;
    this.context.globalAlpha = alpha;
    this.context.fill();
  }

  stroke(style, width, { alpha = 1, dash = [], cap = "round", join = "round" } = {}) {
    Object.assign(this.context, { strokeStyle: style, lineWidth: width, globalAlpha: alpha, lineCap: cap, lineJoin: join });
    this.context.setLineDash(dash);
    this.context.stroke();
  }

  #pattern(side) {
    const image = patternImage(side, this.#density);
    if (!this.#patterns.has(image)) {
      const pattern = this.context.createPattern(image, "repeat");
      pattern.setTransform(new DOMMatrix().scale(1 / this.#density));
      this.#patterns.set(image, pattern);
    }
    return this.#patterns.get(image);
  }
}
