// How the hex game looks: a faint grid, patterned land with a border, and trails as strings of beads.

import { lookOf } from "../../play/colours.js";
import { meshOf } from "./mesh.js";
import { Patch } from "./patch.js";

// The length of a cell's edge, in pixels, from which a detail is drawn.
const GRID_FROM = 6;
const BORDER_FROM = 3;
// Among more sides than this in one parcel, small cells would be all border.
const MANY_SIDES = 8;
// Trails differ by more than colour: a side's beads have so many corners, and are hollow or not.
const BEADS = [[0, false], [4, true], [3, false], [0, true], [4, false], [3, true]];

/** How many cells make one step of work: large ones take longer. */
const cellsAStep = (patch) => Math.ceil(300 / (patch.edge + 3) / (patch.edge < BORDER_FROM ? 1 : 2));

export function touches(area, frame) {
  const mesh = meshOf(area.id);
  return frame.sees(...frame.pixel(mesh.origin), mesh.reach * frame.scale + 4);
}

export function* paint(pen, areas) {
  const patches = [];
  for (const area of areas.all().filter((area) => touches(area, pen))) {
    const mesh = meshOf(area.id);
    if (mesh.edge * pen.scale < GRID_FROM && !Object.keys(area.items).length) continue;
    patches.push(new Patch(pen, mesh, yield* mesh.bitsOn(pen), area, areas));
    yield;
  }
  let done = 0;
  for (const layer of [grid, land, guards, trails]) {
    for (const patch of patches) {
      for (const cells of layer(pen, patch)) {
        done += cells / cellsAStep(patch);
        if (done < 1) continue;
        done = 0;
        yield;
      }
    }
  }
}

// Each layer yields how many cells it has just drawn.

function* inSteps(patch, bits, draw) {
  const step = cellsAStep(patch);
  for (let start = 0; start < bits.length; start += step) {
    const some = bits.slice(start, start + step);
    draw(some);
    yield some.length;
  }
}

function* grid(pen, patch) {
  if (patch.edge < GRID_FROM) return;
  yield* inSteps(patch, patch.bits, (bits) => {
    patch.traceGrid(bits);
    pen.stroke(pen.ink, 0.5, { alpha: Math.min(0.2, patch.edge / 80), cap: "butt" });
  });
}

function* land(pen, patch) {
  const width = Math.min(2.5, patch.edge / 5 + 0.4);
  const sides = patch.bySide("land");
  const detailed = patch.edge >= (sides.size > MANY_SIDES ? GRID_FROM : BORDER_FROM);
  for (const [side, held] of sides) {
    yield* inSteps(patch, held, (bits) => {
      patch.traceCells(bits);
      pen.fillLand(side, detailed);
      if (!detailed) return;
      patch.traceBorder(bits, (plot, bit) => plot.land[bit] === side, width / 2);
      pen.stroke(pen.edge(side), width, { cap: patch.edge < GRID_FROM ? "butt" : "round", join: "miter" });
    });
  }
}

function* guards(pen, patch) {
  yield* inSteps(patch, patch.bySide("zone").get(null) ?? [], (bits) => {
    patch.traceCells(bits);
    pen.fill(pen.ink, 0.16);
    patch.traceBorder(bits, (plot, bit) => plot.zone[bit] === null, 1);
    pen.stroke(pen.ink, 1.5, { alpha: 0.7, dash: [3, 4] });
  });
  if (patch.edge < GRID_FROM) return;
  for (const [side, shielded] of patch.bySide("shield")) {
    yield* inSteps(patch, shielded, (bits) => {
      patch.traceBorder(bits, (plot, bit) => plot.shield[bit] === side, 4.5);
      pen.stroke(pen.edge(side), 1.2);
    });
  }
}

function* trails(pen, patch) {
  const radius = Math.max(1.3, Math.min(patch.edge * 0.36, 11));
  for (const [side, trail] of patch.plot.trails) {
    const [corners, hollow] = patch.edge < GRID_FROM ? BEADS[0] : lookOf(side, BEADS);
    const joined = (plot, bit) => plot.trails.get(side)?.has(bit);
    yield* inSteps(patch, patch.bits.filter((bit) => trail.get(bit) > 0), (bits) => {
      // A trail that is shown late is a ghost: the same beads, pale, on a broken string.
      patch.traceCells(bits);
      pen.fill(pen.paper, 0.4);
      patch.traceLinks(bits, joined);
      pen.stroke(pen.edge(side), radius * 0.4, { alpha: 0.8, cap: "butt", dash: [radius * 0.45, radius * 0.45] });
      patch.traceBeads(bits, radius * 0.8, corners);
      pen.fill(pen.paper);
      if (!hollow) pen.fill(pen.colour(side), 0.4);
      pen.stroke(pen.edge(side), radius * 0.25, { alpha: 0.8 });
    });
    yield* inSteps(patch, patch.bits.filter((bit) => trail.get(bit) === 0), (bits) => {
      patch.traceCells(bits);
      pen.fill(pen.paper, 0.55);
      pen.fill(pen.colour(side), 0.22);
      patch.traceLinks(bits, joined);
      pen.stroke(pen.edge(side), radius * 0.7, { cap: "butt" });
      patch.traceBeads(bits, radius, corners);
      pen.fill(hollow ? pen.paper : pen.colour(side));
      pen.stroke(pen.edge(side), radius * 0.3);
    });
  }
}
