import assert from "node:assert/strict";
import { test } from "node:test";
import { Cues, cueFor } from "../../static/js/cues/cues.js";

const CALM = { blocked: false, units: 0, onLand: null, rivalNear: false, fromStartM: null };

/** Looks once a second, and lists each cue as "second name". */
function heard(seconds, stateAt) {
  const cues = new Cues();
  return Array.from({ length: seconds }, (_, second) =>
    cues.due({ ...CALM, now: second * 1000, fixAt: second * 1000, ...stateAt(second) }).map((cue) => `${second} ${cue}`),
  ).flat();
}

test("silence from the receiver raises three alarms, and its end is told", () => {
  const told = heard(500, (second) => (second > 10 && second < 400 ? { fixAt: 10_000 } : {}));
  assert.deepEqual(told, ["55 stopped", "115 stopped", "175 stopped", "400 resumed"]);
});

test("a hidden page raises the alarm at once, each time", () => {
  const told = heard(20, (second) => ({ blocked: second === 3 || second === 9 }));
  assert.deepEqual(told, ["3 stopped", "4 resumed", "9 stopped", "10 resumed"]);
});

test("each unit of distance is told once, but not those before a reload", () => {
  assert.deepEqual(heard(25, (second) => ({ units: 4 + Math.floor(second / 10) })), ["10 distance", "20 distance"]);
});

test("leaving land is told, and running along its edge is not", () => {
  assert.deepEqual(heard(60, (second) => ({ onLand: second <= 10 })), ["16 left"]);
  assert.deepEqual(heard(60, (second) => ({ onLand: second % 4 === 0 })), []);
  assert.deepEqual(heard(150, (second) => ({ onLand: second % 20 === 0 })), ["6 left", "126 left"]);
  assert.deepEqual(heard(60, (second) => ({ onLand: second <= 10 || null })), []);
  assert.deepEqual(heard(60, () => ({ onLand: false })), []);
});

test("a rival's trail is told once, however long it runs alongside", () => {
  assert.deepEqual(heard(600, (second) => ({ rivalNear: (second >= 5 && second < 300) || second === 350 || second === 500 })), ["5 rival", "500 rival"]);
});

test("the start is told only to one who has been away", () => {
  const along = (metres) => heard(metres.length, (second) => ({ fromStartM: metres[second] }));
  assert.deepEqual(along([0, 200, 10]), []);
  assert.deepEqual(along([0, 400, null, 60, 40, 60, 40]), ["4 back"]);
});

test("only fresh news of loops and cuts makes a sound", () => {
  const time = "2030-01-01T10:00:00Z";
  const after = (seconds) => ["captured", "trail_cut", "cut_rival", "faded"].map((kind) => cueFor({ kind, time }, Date.parse(time) + seconds * 1000));
  assert.deepEqual(after(5), ["loop", "cut", "struck", null]);
  assert.deepEqual(after(600), [null, null, null, null]);
});
