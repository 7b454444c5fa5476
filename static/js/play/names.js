// Rivals' names, written on their land where it is widest, so that nobody has to tell sides by colour.

import { L } from "../basemap.js";
import { element, setText } from "../dom.js";
import { Pin } from "./markers.js";
import { watchMotion } from "./motion.js";
import { clearView } from "./view.js";

const FROM_ZOOM = 14;
const SPACING_PX = 16;
const MOST_SAMPLES = 1200;
const MOST_NAMES = 24;
const PAUSE_MS = 700;
// About the room that a letter of a name takes.
const LETTER_PX = [8, 15];

export function showNames(shell, game) {
  const { map, areas } = shell;
  const shown = new Map();
  const nameOf = (side) => areas.sides.get(side)?.name ?? "";
  const moving = watchMotion(map);
  let timer = null;

  function write() {
    timer = null;
    if (moving()) return soon();
    const spots = areas.live && map.getZoom() >= FROM_ZOOM ? widestSpots(map, (place) => game.ownerAt(place.wrap())) : new Map();
    spots.delete(shell.me?.side);
    const named = apart(map, [...spots].slice(0, MOST_NAMES), nameOf);
    for (const [side, pin] of shown) if (!named.has(side) && pin.moveTo(null)) shown.delete(side);
    for (const [side, place] of named) {
      if (!shown.has(side)) shown.set(side, new Pin(map, "name", element("b")));
      setText(shown.get(side).moveTo(place).element.firstChild, nameOf(side));
    }
  }

  const soon = () => (timer ??= setTimeout(write, PAUSE_MS));
  map.on("moveend", soon);
  areas.on("update", soon);
}

/** Those of the spots whose names would not run into an earlier one's. */
function apart(map, spots, nameOf) {
  const kept = new Map();
  const taken = [];
  for (const [side, place] of spots) {
    const centre = map.project(place);
    const half = [(nameOf(side).length * LETTER_PX[0]) / 2, LETTER_PX[1] / 2];
    const box = L.bounds(centre.subtract(half), centre.add(half));
    if (taken.some((other) => other.overlaps(box))) continue;
    taken.push(box);
    kept.set(side, place);
  }
  return kept;
}

/** Side → the place in view that lies deepest in its land, widest land first. Slivers are left out. */
function widestSpots(map, ownerAt) {
  const { min, max } = clearView(map);
  const step = SPACING_PX * Math.ceil(Math.sqrt(((max.x - min.x) * (max.y - min.y)) / MOST_SAMPLES) / SPACING_PX);
  // The samples are fixed to the ground, so that a name stays put while the map pans.
  const corner = map.getPixelBounds().min.add(min).divideBy(step).ceil();
  const [columns, rows] = [max.x - min.x, max.y - min.y].map((length) => Math.floor(length / step));
  const samples = new Map();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const place = map.unproject(corner.add([column, row]).multiplyBy(step));
      const side = ownerAt(place);
      // With a gap after each row, so that its last sample is no neighbour of the next row's first.
      if (side) samples.set(row * (columns + 1) + column, { side, place });
    }
  }

  // Each round peels off the samples at a border, so the last that a side has left are its deepest.
  const deepest = new Map();
  let left = [...samples];
  while (left.length) {
    const before = new Map(left);
    left = left.filter(([at, { side }]) => [-1, 1, -columns - 1, columns + 1].every((way) => before.get(at + way)?.side === side));
    for (const [, { side, place }] of left) {
      deepest.delete(side);
      deepest.set(side, place);
    }
  }
  return new Map([...deepest].reverse());
}
