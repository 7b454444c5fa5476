// A walk: the time between Start and Stop, while the device's positions go to the server.

import { L } from "../basemap.js";
import { Emitter } from "./emitter.js";
import { Outbox } from "./outbox.js";
import { keepAwake } from "./screen.js";

const EVERY_MS = 3000;
const EVERY_METRES = 10;

export class Walk extends Emitter {
  active = false;
  #locator;
  #key;
  #last = null;
  #ack = {};

  constructor(link, locator, storageKey) {
    super();
    this.#locator = locator;
    this.#key = storageKey;
    this.outbox = new Outbox(link, storageKey);
    this.outbox.on("ack", (ack) => {
      this.#ack = ack;
      this.emit("update");
    });
    locator.on("fix", (fix) => this.active && this.#due(fix) && this.#record(fix));
    locator.on("denied", () => this.stop());
  }

  /** Why the server is not playing the fixes, as a status for the dock, or null. */
  get problem() {
    const { riding, ignored = {} } = this.#ack;
    if (riding) return { tone: "warning", text: gettext("Too fast: no trail is laid until you slow down. Your trail stays.") };
    if (ignored.future || ignored.too_old) {
      return { tone: "error", text: gettext("Your positions carry the wrong time and are ignored. Set this device's clock.") };
    }
    if (ignored.outside) return { tone: "warning", text: gettext("You are outside this world's area: nothing is played here.") };
    if (ignored.quiet) return { tone: "warning", text: gettext("You are in a quiet zone: nothing is stored or played here.") };
    return null;
  }

  start() {
    this.#locator.start();
    this.#setActive(this.#locator.running);
    // A device at rest reports nothing new, so the walk begins from its last word.
    if (this.#locator.fix) this.#record(this.#locator.fix);
  }

  /** Goes on with a walk that a reload interrupted. */
  resume() {
    if (sessionStorage.getItem(this.#key)) this.start();
  }

  stop() {
    if (this.active && this.#locator.fix) this.#record(this.#locator.fix);
    this.#locator.stop();
    this.#setActive(false);
  }

  #setActive(active) {
    this.active = active;
    this.#ack = {};
    sessionStorage.setItem(this.#key, active ? "on" : "");
    keepAwake(active);
    this.emit("update");
  }

  #due(fix) {
    return !this.#last || fix.time - this.#last.time >= EVERY_MS || L.latLng(fix).distanceTo(this.#last) >= EVERY_METRES;
  }

  #record(fix) {
    if (fix.time !== this.#last?.time) this.outbox.add((this.#last = fix));
  }
}
