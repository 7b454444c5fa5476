// The atlas's land on a map, up to any step of its growth. Each cell has the colour of the year that first took it.

import { L } from "../basemap.js";
import { BITS, bitOf, cellAt, centre, corners, descendant, parcelOf, resolutionIn, spacing } from "../games/hexes/grid.js";
import { project, shortWay, TILE } from "../play/pen.js";

const NEVER = 2 ** 31 - 1;
const DEPTH = 4;
const EQUATOR_M = 40_075_000;
// Smaller cells are drawn as their parents.
const SMALLEST_PX = 2.5;
const KEPT_SHAPES = 200_000;

/** From blue for the first year to red for the last. */
export function colourOf(year, years) {
  const [first, last] = [years[0].year, years.at(-1).year];
  return `oklch(58% 0.18 ${last > first ? 245 + (150 * (year - first)) / (last - first) : 35})`;
}

/** A parcel, with the step that first took each of its cells. */
class Plot {
  #levels = [];

  constructor(parcel) {
    const { lat, lng } = centre(parcel);
    this.parcel = parcel;
    this.place = { lat, lng };
    this.origin = project(lat, lng);
    /** From centre to centre of two parcels, where the world is 1 wide. */
    this.width = spacing(resolutionIn(parcel) - DEPTH) / EQUATOR_M / Math.cos((lat * Math.PI) / 180);
    this.first = new Int32Array(BITS).fill(NEVER);
    this.cells = 0;
  }

  take(runs, step) {
    for (let bit = 0, run = 0; run < runs.length; run += 2) {
      this.first.fill(step, (bit += runs[run]), (bit += runs[run + 1]));
      this.cells += runs[run + 1];
    }
  }

  /** For each descendant so many levels down, the earliest step in it. */
  at(level) {
    const size = 7 ** (DEPTH - level);
    const earliest = (_, index) => Math.min(...this.first.subarray(index * size, (index + 1) * size));
    return (this.#levels[level] ??= level === DEPTH ? this.first : Int32Array.from({ length: 7 ** level }, earliest));
  }
}

export class Land extends L.GridLayer {
  #plots = new Map();
  #shapes = new Map();
  #colours = [];
  #tiles = new Map();
  #until = 0;

  constructor() {
    super({ opacity: 0.75 });
    this.on("tileunload", ({ tile }) => this.#tiles.delete(tile));
  }

  load({ steps, years }) {
    this.#plots.clear();
    this.#colours = steps.map(({ year }) => colourOf(year, years));
    steps.forEach(({ land }, step) => {
      for (const [parcel, runs] of Object.entries(land)) {
        if (!this.#plots.has(parcel)) this.#plots.set(parcel, new Plot(parcel));
        this.#plots.get(parcel).take(runs, step);
      }
    });
  }

  showUntil(step) {
    this.#until = step;
    for (const [canvas, coords] of this.#tiles) this.#paint(canvas, coords);
  }

  /** The step that first took a place, if it is shown. */
  stepAt(place) {
    const [some] = this.#plots.keys();
    const cell = some && cellAt(place, resolutionIn(some));
    const step = cell && this.#plots.get(parcelOf(cell))?.first[bitOf(cell)];
    return step <= this.#until ? step : undefined;
  }

  /** The district with most land. Holidays would make a view of everything show nothing. */
  home() {
    const plots = [...this.#plots.values()];
    const { place } = plots.reduce((most, plot) => (plot.cells > most.cells ? plot : most));
    const near = L.latLng(place).toBounds(40_000);
    const spotsOf = (plot) => [...plot.at(2)].flatMap((step, index) => (step === NEVER ? [] : [centre(descendant(plot.parcel, 2, index))]));
    const spots = plots.filter((plot) => near.contains(plot.place)).flatMap(spotsOf);
    // On the same side of the antimeridian, or the view would go round the world.
    const beside = ({ lat, lng }) => L.latLng(lat, place.lng + 360 * shortWay((lng - place.lng) / 360));
    return spots.reduce((all, spot) => all.extend(beside(spot).toBounds(400)), L.latLngBounds([]));
  }

  createTile(coords) {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = TILE * Math.min(2, Math.ceil(devicePixelRatio));
    this.#tiles.set(canvas, coords);
    this.#paint(canvas, coords);
    return canvas;
  }

  #paint(canvas, { x, y, z }) {
    const [context, scale] = [canvas.getContext("2d"), TILE * 2 ** z];
    const paths = new Map();
    for (const plot of this.#plots.values()) {
      const left = shortWay(plot.origin[0] - (x + 0.5) / 2 ** z) * scale + TILE / 2;
      const [top, width] = [plot.origin[1] * scale - y * TILE, plot.width * scale];
      if (Math.max(Math.abs(left - TILE / 2), Math.abs(top - TILE / 2)) > TILE / 2 + width + 2) continue;
      const level = Math.max(0, Math.min(DEPTH, Math.floor((2 * Math.log(width / SMALLEST_PX)) / Math.log(7))));
      // From far away a parcel is a dot, however small it is.
      const size = scale * Math.max(1, (2 * SMALLEST_PX) / width);
      const margin = TILE / 2 + (2 * width) / Math.sqrt(7) ** level + 2 * SMALLEST_PX;
      plot.at(level).forEach((step, index) => {
        if (step > this.#until) return;
        const ring = this.#ring(plot, level, index);
        if (Math.max(Math.abs(left + ring[0] * size - TILE / 2), Math.abs(top + ring[1] * size - TILE / 2)) > margin) return;
        const colour = this.#colours[step];
        const path = paths.get(colour) ?? paths.set(colour, new Path2D()).get(colour);
        for (let k = 0; k < ring.length; k += 2) path[k ? "lineTo" : "moveTo"](left + ring[k] * size, top + ring[k + 1] * size);
      });
    }
    context.setTransform(canvas.width / TILE, 0, 0, canvas.width / TILE, 0, 0);
    context.clearRect(0, 0, TILE, TILE);
    for (const [colour, path] of paths) {
      context.fillStyle = colour;
      context.fill(path);
    }
  }

  /** Its corners, as x and y from the parcel's origin in turn. H3 is slow to give them. */
  #ring({ parcel, origin }, level, index) {
    const key = `${parcel} ${level} ${index}`;
    if (!this.#shapes.has(key)) {
      if (this.#shapes.size >= KEPT_SHAPES) this.#shapes.clear();
      const ring = corners(descendant(parcel, level, index)).map(([lat, lng]) => project(lat, lng));
      this.#shapes.set(key, ring.flatMap(([x, y]) => [shortWay(x - origin[0]), y - origin[1]]));
    }
    return this.#shapes.get(key);
  }
}
