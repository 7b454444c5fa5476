import assert from "node:assert/strict";
import { test } from "node:test";
import { fitted } from "../../static/js/land/poster.js";

const FRAME = { x: 10, y: 0, width: 200, height: 100 };
const box = (west, south, east, north) => [[[west, south], [east, south], [east, north], [west, north]]];
const pixels = (type, coordinates) => fitted({ type, coordinates }, FRAME).map((ring) => ring.map((point) => point.map((value) => Math.round(value) + 0)));

test("a square on the ground is a square in the middle of the frame, with north at the top", () => {
  assert.deepEqual(pixels("Polygon", box(10, 60, 10.02, 60.01)), [[[60, 100], [160, 100], [160, 0], [60, 0]]]);
});

test("land across the antimeridian stays together", () => {
  const [west, east] = pixels("MultiPolygon", [box(179.99, 0, 180, 0.005), box(-180, 0, -179.99, 0.005)]);
  assert.deepEqual([west[0], west[1], east[0], east[1]], [[10, 75], [110, 75], [110, 75], [210, 75]]);
});
