import assert from "node:assert/strict";
import { test } from "node:test";
import { ago, area, distance, duration } from "../../static/js/format.js";

test("a figure takes the unit that suits its size", () => {
  assert.deepEqual([9999, 1e4, 123_456, 1_234_567, 1.234e8].map((m2) => area(m2)), ["9,999 m²", "1 ha", "12.3 ha", "1.23 km²", "123 km²"]);
  assert.deepEqual([999, 1000, 42_195, 160_934].map((metres) => distance(metres)), ["999 m", "1 km", "42.2 km", "161 km"]);
  assert.deepEqual([1, 59, 60, 600].map((seconds) => duration(seconds)), ["1 second", "59 seconds", "1 minute", "10 minutes"]);
});

test("a player who chose miles reads feet, acres and miles", () => {
  document.documentElement.dataset.units = "mi";
  const told = [[100, 1e4, 5e6].map((m2) => area(m2)), [100, 305, 42_195].map((metres) => distance(metres))];
  document.documentElement.dataset.units = "km";
  assert.deepEqual(told, [["1,076 ft²", "2.5 ac", "1.93 mi²"], ["328 ft", "0.2 mi", "26.2 mi"]]);
});

test("time gone by is rounded down", () => {
  const told = [59.5, 119, 2880].map((minutes) => ago(Date.now() - minutes * 60_000));
  assert.deepEqual(told, ["59 minutes ago", "1 hour ago", "2 days ago"]);
});
