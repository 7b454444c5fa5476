import assert from "node:assert/strict";
import { test } from "node:test";
import { BITS, bitOf, cellAt, centre, parcelOf } from "../../static/js/games/hexes/grid.js";
import { meshOf } from "../../static/js/games/hexes/mesh.js";
import { lookAt, plotOf } from "../../static/js/games/hexes/plots.js";
import * as h3 from "../../static/vendor/h3/h3-js.es.js";

const RESOLUTION = 11;
const PARK = { lat: 51.5073, lng: -0.1657 };
const parcelAt = (place) => parcelOf(cellAt(place, RESOLUTION));

test("the cells of a parcel have each bit once, in H3's order", () => {
  const cells = h3.cellToChildren(parcelAt(PARK), RESOLUTION);
  assert.deepEqual(cells.map(bitOf), [...Array(BITS).keys()]);
});

test("runs are a gap and a length by turns", () => {
  const { land } = plotOf({ items: { a: { kind: "land", side: "player:1", runs: [2, 3, 4, 1] } } });
  assert.deepEqual(Object.keys(land).map(Number), [2, 3, 4, 9]);
});

test("a cell shows its owner, a zone with no side, and the liveliest trail of each side", () => {
  const cells = h3.cellToChildren(parcelAt(PARK), RESOLUTION);
  const items = {
    land: { kind: "land", side: "clan:2", runs: [7, 1] },
    zone: { kind: "zone", runs: [7, 1] },
    live: { kind: "trail", side: "player:1", runs: [7, 1] },
    late: { kind: "trail", side: "player:1", runs: [7, 2], delay_s: 600 },
  };
  const shell = { world: { rules: { resolution: RESOLUTION } }, areas: new Map([[parcelAt(PARK), { items }]]) };
  const trail = (delay) => ({ trails: ["player:1"], delays: new Map([["player:1", delay]]) });
  assert.deepEqual(lookAt(shell, centre(cells[7])), { owner: "clan:2", shielded: false, zoned: true, ...trail(0) });
  assert.deepEqual(lookAt(shell, centre(cells[8])), { owner: undefined, shielded: false, zoned: false, ...trail(600) });
  assert.equal(lookAt(shell, { lat: 0, lng: 0 }), null);
});

const PLACES = { "a park": PARK, "the date line": { lat: -16.8, lng: 180 }, "the far north": { lat: 78.2, lng: 15.6 } };
for (const [name, place] of Object.entries(PLACES)) {
  test(`across the edges of a mesh lie the neighbours that H3 names, at ${name}`, () => {
    const parcel = parcelAt(place);
    const mesh = meshOf(parcel);
    Array.from(mesh.bitsOn({ scale: 1, pixel: () => [0, 0], sees: () => true }));
    for (const cell of h3.cellToChildren(parcel, RESOLUTION)) {
      const bit = bitOf(cell);
      const edges = Array.from({ length: mesh.count[bit] }, (_, index) => mesh.first[bit] + index);
      const found = edges.map((edge) => (mesh.across[edge] < 0 ? mesh.beyond(bit, edge) : { parcel, bit: mesh.across[edge] }));
      const neighbours = h3.gridRing(cell, 1).map((other) => `${parcelOf(other)} ${bitOf(other)}`);
      assert.deepEqual(new Set(found.map((other) => `${other.parcel} ${other.bit}`)), new Set(neighbours));
    }
  });
}
