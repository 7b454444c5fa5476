// An area's items, unpacked to answer for single cells.

import { duration, fill } from "../../format.js";
import { BITS, bitOf, cellAt, disk, parcelOf } from "./grid.js";

const plots = new WeakMap();

function bitsOf(runs) {
  const bits = [];
  for (let run = 0, bit = 0; run < runs.length; run += 2) {
    bit += runs[run];
    for (const end = bit + runs[run + 1]; bit < end; bit++) bits.push(bit);
  }
  return bits;
}

/**
 * `land`, `shield` and `zone` give the side at each bit (a zone's is null). `trails` gives each side's bits, each with
 * the seconds by which it is shown late: 0 if it is live.
 */
export function plotOf(area) {
  if (!plots.has(area)) {
    const plot = { land: new Array(BITS), shield: new Array(BITS), zone: new Array(BITS), trails: new Map() };
    for (const { kind, side = null, runs, delay_s: delay = 0 } of Object.values(area.items)) {
      if (kind === "trail") {
        const trail = plot.trails.get(side) ?? plot.trails.set(side, new Map()).get(side);
        for (const bit of bitsOf(runs)) trail.set(bit, Math.min(delay, trail.get(bit) ?? delay));
      } else for (const bit of bitsOf(runs)) plot[kind][bit] = side;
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
  const delays = new Map([...trails].filter(([, trail]) => trail.has(bit)).map(([side, trail]) => [side, trail.get(bit)]));
  return {
    owner: land[bit],
    shielded: shield[bit] !== undefined,
    zoned: zone[bit] !== undefined,
    trails: [...delays.keys()],
    delays,
  };
}

const NEAR_STEPS = 3;

/** Whether the map shows another side's trail within a few cells of a place. */
export function rivalTrailNear({ areas, me, world }, place) {
  return disk(place, world.rules.resolution, NEAR_STEPS).some((cell) => {
    const area = areas.get(parcelOf(cell));
    return area && [...plotOf(area).trails].some(([side, trail]) => side !== me.side && trail.has(bitOf(cell)));
  });
}

export const trailLabel = (delay) =>
  delay ? fill(gettext("Trail, as it was %(time)s ago. It may be longer by now."), { time: duration(delay) }) : gettext("Trail");
