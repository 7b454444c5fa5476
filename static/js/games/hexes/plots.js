// An area's items, unpacked to answer for single cells.

import { BITS, bitOf, cellAt, parcelOf } from "./grid.js";

const plots = new WeakMap();

function bitsOf(runs) {
  const bits = [];
  for (let run = 0, bit = 0; run < runs.length; run += 2) {
    bit += runs[run];
    for (const end = bit + runs[run + 1]; bit < end; bit++) bits.push(bit);
  }
  return bits;
}

/** `land`, `shield` and `zone` give the side at each bit (a zone's is null); `trails` gives each side's set of bits. */
export function plotOf(area) {
  if (!plots.has(area)) {
    const plot = { land: new Array(BITS), shield: new Array(BITS), zone: new Array(BITS), trails: new Map() };
    for (const { kind, side = null, runs } of Object.values(area.items)) {
      if (kind === "trail") plot.trails.set(side, new Set(bitsOf(runs)));
      else for (const bit of bitsOf(runs)) plot[kind][bit] = side;
    }
    plots.set(area, plot);
  }
  return plots.get(area);
}

/** What is on the cell at a place, or null if that part of the world is not in view. */
export function lookAt(shell, place) {
  const cell = cellAt(place, shell.world.rules.resolution);
  const area = shell.areas.get(parcelOf(cell));
  if (!area) return null;
  const { land, shield, zone, trails } = plotOf(area);
  const bit = bitOf(cell);
  return {
    owner: land[bit],
    shielded: shield[bit] !== undefined,
    zoned: zone[bit] !== undefined,
    trails: [...trails.keys()].filter((side) => trails.get(side).has(bit)),
  };
}
