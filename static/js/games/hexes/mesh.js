// The shapes of a parcel's cells on the map, and which cell lies across each edge.

import { project, shortWay } from "../../play/pen.js";
import { BITS, bitOf, cellAt, cellsIn, centre, corners, parcelOf, resolutionIn } from "./grid.js";

const KEPT = 128;
const meshes = new Map();

/** Positions are projected, and relative to `origin`. Edge `e` runs from corner `e` to the cell's next corner. */
class Mesh {
  #beyond = new Map();
  #building = this.#build();

  constructor(parcel) {
    this.parcel = parcel;
    const { lat, lng } = centre(parcel);
    this.origin = project(lat, lng);
    const radius = Math.max(...corners(parcel).map((corner) => Math.hypot(...this.#local(corner))));
    /** No cell reaches further from the origin: they overhang the parcel's own hexagon a little. */
    this.reach = radius * 1.2;
    /** About the length of a cell's edge. */
    this.edge = radius / Math.sqrt(BITS);
  }

  /** Works out the cells, in steps. */
  *ready() {
    while (!this.#building.next().done) yield;
  }

  /** The {parcel, bit} across an edge on the parcel's rim. */
  beyond(bit, edge) {
    if (!this.#beyond.has(edge)) {
      const next = edge + 1 < this.first[bit + 1] ? edge + 1 : this.first[bit];
      const x = this.origin[0] + 0.75 * (this.x[edge] + this.x[next]) - 0.5 * this.centreX[bit];
      const y = this.origin[1] + 0.75 * (this.y[edge] + this.y[next]) - 0.5 * this.centreY[bit];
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

  *#build() {
    const resolution = resolutionIn(this.parcel);
    const cells = new Array(BITS);
    for (const cell of cellsIn(this.parcel)) cells[bitOf(cell, resolution)] = cell;
    const [x, y, across] = [[], [], []];
    const [first, centreX, centreY] = [new Uint16Array(BITS + 1), new Float32Array(BITS), new Float32Array(BITS)];
    // Two cells share an edge when its midpoint is the same, to a thousandth of a cell.
    const unpaired = new Map();
    const grain = 2 ** 13 / this.reach;
    for (let bit = 0; bit < BITS; bit++) {
      if (bit % 49 === 0) yield;
      const ring = cells[bit] ? corners(cells[bit]).map((corner) => this.#local(corner)) : [];
      ring.forEach(([cornerX, cornerY], index) => {
        const [nextX, nextY] = ring[(index + 1) % ring.length];
        const key = Math.round((cornerX + nextX) * grain) * 2 ** 15 + Math.round((cornerY + nextY) * grain);
        const twin = unpaired.get(key);
        if (twin) across[twin.edge] = bit;
        else unpaired.set(key, { bit, edge: x.length });
        across.push(twin?.bit ?? -1);
        x.push(cornerX);
        y.push(cornerY);
        centreX[bit] += cornerX / ring.length;
        centreY[bit] += cornerY / ring.length;
      });
      first[bit + 1] = x.length;
    }
    Object.assign(this, { first, centreX, centreY, x: new Float32Array(x), y: new Float32Array(y), across: new Int16Array(across) });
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
