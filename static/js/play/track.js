// An outing's line and figures, from the device's own fixes, so that they need no server.

import { L } from "../basemap.js";

/** With no headway for this long, the server ends an outing. */
export const REST_MS = 15 * 60_000;
// Shorter hops are mostly the receiver's noise, and would add distance to a standstill.
const STRIDE_M = 10;
const JUMP_M = 1000;
// In metres a second: slower is standing, and faster is no runner.
const STANDING = 0.3;
const LEAPING = 12;
const LONGEST_LEAP_MS = 60_000;

export class Track {
  /** Each a list of [lat, lng]. A jump begins a new one. */
  lines = [];
  metres = 0;
  movingMs = 0;
  startedAt = Date.now();
  /** The time of the fix at the end of the line. */
  time = null;

  /** From what JSON.stringify made of one, if anything. */
  constructor(saved) {
    Object.assign(this, saved);
  }

  get start() {
    return this.lines.length ? L.latLng(this.lines[0][0]) : null;
  }

  get end() {
    return this.lines.length ? L.latLng(this.lines.at(-1).at(-1)) : null;
  }

  /** Seconds a kilometre while moving, or null while there is too little to tell. */
  get pace() {
    return this.metres >= 50 && this.movingMs ? this.movingMs / this.metres : null;
  }

  /** `riding` says that the way to this fix was not walked. */
  add(fix, riding) {
    const metres = this.end?.distanceTo(fix) ?? Infinity;
    const ms = fix.time - this.time;
    const speed = (1000 * metres) / Math.max(ms, 1);
    if (metres < Math.max(STRIDE_M, fix.accuracy)) return;
    if (this.end && speed > LEAPING && ms < LONGEST_LEAP_MS) return;
    if (this.end && ms > REST_MS) Object.assign(this, new Track());
    const point = [fix.lat, fix.lng].map((degrees) => Number(degrees.toFixed(6)));
    if (this.end && !riding && metres <= JUMP_M && speed <= LEAPING) {
      this.lines.at(-1).push(point);
      this.metres += metres;
      this.movingMs += Math.min(ms, (1000 * metres) / STANDING);
    } else {
      // A lone point is no line: it was a stray first fix, or part of a ride.
      if (this.lines.at(-1)?.length === 1) this.lines.pop();
      this.lines.push([point]);
    }
    this.time = fix.time;
  }
}
