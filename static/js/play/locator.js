// The device's position, and why there is none.

import { distance, fill } from "../format.js";
import { Emitter } from "./emitter.js";

const PATIENCE_MS = 20_000;
// More than a phone whose time zone is set wrongly can differ from its receiver.
const WRONG_CLOCK_MS = 2 * 86_400_000;

/** Emits "fix" with each {lat, lng, accuracy, time}, and "update". */
export class Locator extends Emitter {
  fix = null;
  /** The milliseconds to add to a device's clock that is known to be wrong. */
  skew = 0;
  #watch = null;
  #denied = false;
  #waiting = [];

  constructor(maxAccuracy = 50) {
    super();
    this.maxAccuracy = maxAccuracy ?? Infinity;
  }

  get running() {
    return this.#watch !== null;
  }

  /** What stands in the way of a usable position, as a status for the dock, or null. */
  get problem() {
    if (!isSecureContext) {
      return { tone: "error", text: gettext("Browsers give positions only over HTTPS. Ask the host for an https:// address.") };
    }
    if (this.#denied) {
      return { tone: "error", text: gettext("Location is blocked. Allow it for this site in your browser's settings, then try again.") };
    }
    if (this.running && !this.fix) return { tone: "warning", text: gettext("Looking for your position. It is quickest under open sky.") };
    if (this.fix?.accuracy > this.maxAccuracy) {
      const text = gettext("Poor signal: your position is good to %(accuracy)s, and the game needs %(limit)s. Try open sky.");
      return { tone: "warning", text: fill(text, { accuracy: distance(this.fix.accuracy), limit: distance(this.maxAccuracy) }) };
    }
    return null;
  }

  start() {
    if (this.running || !isSecureContext) return;
    this.#denied = false;
    const options = { enableHighAccuracy: true, maximumAge: 0 };
    this.#watch = navigator.geolocation.watchPosition((position) => this.#found(position), (error) => this.#failed(error), options);
    this.emit("update");
  }

  stop() {
    if (this.running) navigator.geolocation.clearWatch(this.#watch);
    this.#watch = this.fix = null;
    this.emit("update");
  }

  /** Starts watching, and resolves to the first accurate fix, or to null with `problem` set. */
  current() {
    this.start();
    if (!this.running || !this.problem) return Promise.resolve(this.fix);
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      setTimeout(() => resolve(null), PATIENCE_MS);
    });
  }

  #found({ coords, timestamp }) {
    // A position is always fresh, so a time far from now is by another clock: Safari on a Mac counts from 2001.
    const time = !this.skew && Math.abs(timestamp - Date.now()) < WRONG_CLOCK_MS ? timestamp : Date.now() + this.skew;
    this.fix = { lat: coords.latitude, lng: coords.longitude, accuracy: coords.accuracy, time };
    if (!this.problem) this.#settle(this.fix);
    this.emit("fix", this.fix);
    this.emit("update");
  }

  /** Any error but a denial is passing, and the watch goes on. */
  #failed(error) {
    if (error.code !== error.PERMISSION_DENIED) return;
    this.#denied = true;
    this.stop();
    this.#settle(null);
    this.emit("denied");
  }

  #settle(fix) {
    for (const resolve of this.#waiting.splice(0)) resolve(fix);
  }
}
