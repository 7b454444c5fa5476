import assert from "node:assert/strict";
import { test } from "node:test";
import { REST_MS, Track } from "../../static/js/play/track.js";

const DEGREE_M = 111_195;

/** Each step is [metres north, seconds, riding]. */
function walked(steps, track = new Track()) {
  for (const [north, seconds, riding] of steps) track.add({ lat: north / DEGREE_M, lng: 0, accuracy: 5, time: 1e12 + seconds * 1000 }, riding);
  return track;
}
const linesOf = (track) => track.lines.map((line) => line.map(([lat]) => Math.round(lat * DEGREE_M)));

test("a steady run has its length and pace", () => {
  const track = walked([[0, 0], [100, 30], [200, 60]]);
  assert.deepEqual([track.metres, track.pace].map(Math.round), [200, 300]);
});

test("noise at a standstill adds nothing", () => {
  const track = walked([[0, 0], [6, 10], [-6, 20], [8, 30]]);
  assert.deepEqual([track.metres, track.pace, linesOf(track)], [0, null, [[0]]]);
});

test("a stray fix is passed over, and so is a stray first one", () => {
  assert.deepEqual(linesOf(walked([[0, 0], [50, 15], [900, 16], [100, 30]])), [[0, 50, 100]]);
  assert.deepEqual(linesOf(walked([[5000, 0], [0, 70], [50, 85]])), [[0, 50]]);
});

test("a ride breaks the line and adds no distance", () => {
  const track = walked([[0, 0], [100, 30], [400, 60, true], [700, 90, true], [800, 120]]);
  assert.deepEqual(linesOf(track), [[0, 100], [700, 800]]);
  assert.equal(Math.round(track.metres), 200);
});

test("a long rest begins a new outing", () => {
  const later = 31 + REST_MS / 1000;
  const track = walked([[0, 0], [100, 30], [150, later], [200, later + 15]]);
  assert.deepEqual([linesOf(track), Math.round(track.metres)], [[[150, 200]], 50]);
});

test("a track goes on after a reload", () => {
  const saved = JSON.parse(JSON.stringify(walked([[0, 0], [100, 30]])));
  const track = walked([[200, 60]], new Track(saved));
  assert.deepEqual([linesOf(track), Math.round(track.pace)], [[[0, 100, 200]], 300]);
});
