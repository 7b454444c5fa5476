import assert from "node:assert/strict";
import { test } from "node:test";
import { outline, placesOf, surrounds, unwrapped } from "../../static/js/games/triangles/shapes.js";

const places = (...pairs) => pairs.map(([lat, lng]) => ({ lat, lng }));
const ACROSS_THE_DATE_LINE = places([0, 179], [0, -179], [2, 180]);

test("a point is millionths of a degree, longitude first", () => {
  assert.deepEqual(placesOf([[139_500_000, -35_250_000]]), places([-35.25, 139.5]));
});

test("longitudes run on across the date line, in the copy of the world that is asked for", () => {
  const longitudes = (from) => unwrapped(ACROSS_THE_DATE_LINE, from).map(({ lng }) => lng);
  assert.deepEqual(longitudes(170), [179, 181, 180]);
  assert.deepEqual(longitudes(-170), [-181, -179, -180]);
});

test("a ring surrounds what is inside it, on both sides of the date line", () => {
  const asked = places([0.5, 179.5], [0.5, -179.5], [0.5, 0], [1.9, 179.5], [-0.1, 180]);
  assert.deepEqual(asked.map((place) => surrounds(ACROSS_THE_DATE_LINE, place)), [true, true, false, false, false]);
});

test("only a ring's outline is closed", () => {
  const [a, b, c] = places([0, 0], [0, 2 ** -10], [2 ** -10, 0]);
  assert.deepEqual([[a], [a, b], [a, b, c]].map((corners) => outline(corners)), [[a], [a, b], [a, b, c, a]]);
});

test("a long slanting edge is drawn in pieces along itself, up to a limit", () => {
  const line = outline(places([0, 0], [1, 1]));
  assert.equal(line.length, 51);
  assert.ok(line.every(({ lat, lng }) => lat === lng));
  assert.equal(outline(places([0, 0], [60, 60])).length, 257);
});
