import assert from "node:assert/strict";
import { test } from "node:test";
import { landAt, teamsAt } from "../../static/js/matches/frames.js";
import { digits, phaseAt, secondsAt } from "../../static/js/matches/timing.js";

const START = Date.parse("2026-05-09T10:00:00Z");
const SET = { state: "lobby", paused: false, minutes: 30, starts_at: "2026-05-09T10:00:00Z", ends_at: "2026-05-09T10:30:00Z" };
const shown = (match, seconds) => [phaseAt(match, START + seconds * 1000), secondsAt(match, START + seconds * 1000)];

test("a phone that hears no more from the server starts and stops in time", () => {
  const expected = [["countdown", 5], ["running", 1800], ["running", 1], ["finished", 0]];
  assert.deepEqual([-4.2, 0, 1799.5, 1800].map((seconds) => shown(SET, seconds)), expected);
});

test("the clock stands in the lobby, in a pause and after an early end", () => {
  assert.deepEqual(shown({ ...SET, starts_at: null, ends_at: null }, 99), ["lobby", 1800]);
  assert.deepEqual(shown({ ...SET, state: "running", paused: true, ends_at: null, seconds_left: 61.2 }, 9999), ["paused", 62]);
  assert.deepEqual(shown({ ...SET, state: "finished" }, 60), ["finished", 0]);
});

test("hours appear only when there are some", () => {
  assert.deepEqual([0, 59.9, 247, 3599, 3847].map(digits), ["0:00", "0:59", "4:07", "59:59", "1:04:07"]);
});

test("a frame's land is what all the frames up to it left, with every ring turned one way", () => {
  const ring = [[0, 0], [1, 0], [0, 1]];
  const film = { shapes: [ring, ring.toReversed()], frames: [{ land: [[0, 7], [1, 7]] }, { land: [[0, 8], [1, null]] }] };
  assert.deepEqual([...landAt(film, 0)], [[7, [ring, ring]]]);
  assert.deepEqual([...landAt(film, 1)], [[8, [ring]]]);
});

test("teams with equal areas share a rank", () => {
  assert.deepEqual(teamsAt([{}, {}, {}], { scores: [2, 5, 5] }).map(({ rank }) => rank), [3, 1, 1]);
});
