// The shapes of a parcel's cells on the map, and which cell lies across each edge. H3 is slow to give a shape, so they
// are worked out when their block of 49 is first seen, a few at a time.

import { project, shortWay } from "../../play/pen.js";
import { BITS, bitOf, cellAt, centre, corners, grandchildren, parcelOf, resolutionIn } from "./grid.js";

const KEPT = 128;
// Six a cell, and room for the extra ones where a cell lies over a fold of H3's icosahedron.
const CORNERS = BITS * 7;
// How far descendants overhang their ancestor's own hexagon, with some to spare.
const OVERHANG = 1.25;
const SHAPED_AT_ONCE = 13;
const meshes = new Map();

/**
 * Positions are projected, and relative to `origin`. A cell has `count[bit]` corners, from `first[bit]` on.
 * Edge `e` runs from corner `e` to the cell's next corner.
 */
class Mesh {
  #blocks = null;
  #used = 0;
  #unpaired = new Map();
  #beyond = new Map();

  constructor(parcel) {
    this.parcel = parcel;
    const { lat, lng } = centre(parcel);
    this.origin = project(lat, lng);
    const radius = Math.max(...corners(parcel).map((corner) => Math.hypot(...this.#local(corner))));
    /** No cell reaches further from the origin. */
    this.reach = radius * OVERHANG;
    /** About the length of a cell's edge. */
    this.edge = radius / Math.sqrt(BITS);
  }

  /** Returns the bits of the cells that show on a tile, yielding while it has shapes to work out. */
  *bitsOn(frame) {
    if (!this.#blocks) {
      this.#blocks = this.#begin();
      yield;
    }
    const [left, top] = frame.pixel(this.origin);
    const sees = (x, y, reach) => frame.sees(left + x * frame.scale, top + y * frame.scale, reach * frame.scale + 3);
    const bits = [];
    for (const block of this.#blocks.filter(({ x, y }) => sees(x, y, this.reach / 7))) {
      block.unshaped ??= grandchildren(block.cell);
      while (block.unshaped.length) {
        block.bits.push(...block.unshaped.splice(0, SHAPED_AT_ONCE).map((cell) => this.#add(cell)));
        yield;
      }
      bits.push(...block.bits.filter((bit) => sees(this.centreX[bit], this.centreY[bit], this.edge * OVERHANG)));
    }
    return bits;
  }

  /** The corner at which an edge of the cell ends. */
  end(bit, edge) {
    return edge + 1 < this.first[bit] + this.count[bit] ? edge + 1 : this.first[bit];
  }

  /** The {parcel, bit} across an edge for which `across` has -1: on the rim, or beside a cell not yet worked out. */
  beyond(bit, edge) {
    if (!this.#beyond.has(edge)) {
      const end = this.end(bit, edge);
      const x = this.origin[0] + 0.75 * (this.x[edge] + this.x[end]) - 0.5 * this.centreX[bit];
      const y = this.origin[1] + 0.75 * (this.y[edge] + this.y[end]) - 0.5 * this.centreY[bit];
      const place = { lat: (Math.atan(Math.sinh(Math.PI * (1 - 2 * y))) * 180) / Math.PI, lng: shortWay(x - 0.5) * 360 };
      const cell = cellAt(place, resolutionIn(this.parcel));
      this.#beyond.set(edge, { parcel: parcelOf(cell), bit: bitOf(cell) });
    }
    return this.#beyond.get(edge);
  }

  #local([lat, lng]) {
    const [x, y] = project(lat, lng);
    return [shortWay(x - this.origin[0]), y - this.origin[1]];
  }

  #begin() {
    [this.first, this.count] = [new Uint16Array(BITS), new Uint8Array(BITS)];
    [this.centreX, this.centreY] = [new Float32Array(BITS), new Float32Array(BITS)];
    [this.x, this.y, this.across] = [new Float32Array(CORNERS), new Float32Array(CORNERS), new Int16Array(CORNERS)];
    return grandchildren(this.parcel).map((cell) => {
      const { lat, lng } = centre(cell);
      const [x, y] = this.#local([lat, lng]);
      return { cell, x, y, bits: [], unshaped: null };
    });
  }

  #add(cell) {
    const bit = bitOf(cell);
    const ring = corners(cell).map((corner) => this.#local(corner));
    [this.first[bit], this.count[bit]] = [this.#used, ring.length];
    // Two cells share an edge when its midpoint is the same, to a small part of a cell.
    const grain = 2 ** 13 / this.reach;
    ring.forEach(([x, y], index) => {
      const edge = this.#used++;
      const [endX, endY] = ring[(index + 1) % ring.length];
      const key = Math.round((x + endX) * grain) * 2 ** 15 + Math.round((y + endY) * grain);
      const twin = this.#unpaired.get(key);
      if (this.#unpaired.delete(key)) this.across[twin.edge] = bit;
      else this.#unpaired.set(key, { bit, edge });
      this.across[edge] = twin?.bit ?? -1;
      this.x[edge] = x;
      this.y[edge] = y;
      this.centreX[bit] += x / ring.length;
      this.centreY[bit] += y / ring.length;
    });
    return bit;
  }
}

/** The parcel's mesh; those least lately used are forgotten. */
export function meshOf(parcel) {
  const mesh = meshes.get(parcel) ?? new Mesh(parcel);
  meshes.delete(parcel);
  meshes.set(parcel, mesh);
  if (meshes.size > KEPT) meshes.delete(meshes.keys().next().value);
  return mesh;
}
