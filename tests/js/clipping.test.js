import assert from "node:assert/strict";
import { test } from "node:test";
import { outsideOf } from "../../static/js/outings/clipping.js";

// At 60° north a degree to the east is half as long as one to the north.
const DEGREE_M = 111_195;
const point = ([east, north]) => [60 + north / DEGREE_M, 10 + (2 * east) / DEGREE_M];
const metres = ([lat, lng]) => [((lng - 10) * DEGREE_M) / 2, (lat - 60) * DEGREE_M].map((m) => Math.round(m) + 0);
const circle = (east, radius) => ({ lat: 60, lng: point([east, 0])[1], radius_m: radius });
const left = (line, ...circles) => outsideOf([line.map(point)], circles).map((piece) => piece.map(metres));

test("a line that misses every circle stays in one piece", () => {
  const line = [[-200, 150], [0, 150], [200, 300]];
  assert.deepEqual(left(line, circle(0, 100)), [line]);
});

test("a line is cut at the circle though no point of it is inside", () => {
  assert.deepEqual(left([[-200, 60], [200, 60]], circle(0, 100)), [[[-200, 60], [-80, 60]], [[80, 60], [200, 60]]]);
});

test("nothing shows between circles that overlap, or lie one in another", () => {
  const circles = [circle(150, 100), circle(0, 100), circle(0, 20)];
  assert.deepEqual(left([[-300, 0], [300, 0]], ...circles), [[[-300, 0], [-100, 0]], [[250, 0], [300, 0]]]);
});

test("a run from the door and back keeps only its far part, and a stop inside shows nothing", () => {
  const run = [[0, 0], [0, 0], [300, 0], [0, 300], [0, 0]];
  assert.deepEqual(left(run, circle(0, 100)), [[[100, 0], [300, 0], [0, 300], [0, 100]]]);
  assert.deepEqual(left([[0, 0], [50, 0]], circle(0, 100)), []);
});

test("two lines are never joined", () => {
  assert.equal(outsideOf([[[0, 0], [0, 1]], [[0, 1], [0, 2]]], []).length, 2);
});
