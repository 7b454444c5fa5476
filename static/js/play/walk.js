// A walk: the time between Start and Finish, while the device's positions go to the server.

import { L } from "../basemap.js";
import { Emitter } from "./emitter.js";
import { say } from "./notices.js";
import { Outbox } from "./outbox.js";
import { keepAwake } from "./screen.js";
import { store, stored } from "./storage.js";
import { REST_MS, Track } from "./track.js";

const EVERY_MS = 3000;
const EVERY_METRES = 10;

export class Walk extends Emitter {
  active = false;
  /** The line and figures of this walk, or of the last one. */
  track = new Track();
  #locator;
  #key;
  #last = null;
  #ack = {};
  #kept = false;
  // Goes with the walk's end, for outing.js: {finishScreen, since (the time of its first fix), outing}.
  #note = {};

  constructor(link, locator, api, storageKey) {
    super();
    this.#locator = locator;
    this.#key = storageKey;
    this.outbox = new Outbox(link, api, storageKey);
    this.outbox.on("ack", (ack) => (this.#ack = ack));
    this.outbox.on("update", () => this.emit("update"));
    locator.on("fix", (fix) => this.#goesOn() && this.#due(fix) && this.#record(fix));
    // A walk under way outlasts a denial: Chromium reports one to a tab that is being closed.
    locator.on("denied", () => this.#last || this.stop());
    addEventListener("storage", () => this.#goesOn());
  }

  /** Why the server is not playing the fixes, as a status for the dock, or null. */
  get problem() {
    const { riding, ignored = {} } = this.#ack;
    if (riding) return { tone: "warning", text: gettext("Too fast: nothing counts until you slow down. What you have walked stays.") };
    if (ignored.future || ignored.too_old) {
      return { tone: "error", text: gettext("Your positions carry the wrong time and are ignored. Set this device's clock.") };
    }
    if (ignored.outside) return { tone: "warning", text: gettext("You are outside this world's area: nothing is played here.") };
    if (ignored.quiet) return { tone: "warning", text: gettext("You are in a quiet zone: nothing is stored or played here.") };
    return null;
  }

  /** Whether `resume` has a walk to take up. */
  get interrupted() {
    return !this.active && this.#key in localStorage;
  }

  /** The id of the last outing that the server made of this walk, as far as the page has heard. */
  get outing() {
    return this.#note.outing ?? null;
  }

  set outing(id) {
    this.#note.outing = id;
    this.#save();
  }

  /** With `finishScreen`, its end leads to that screen. Otherwise a notice offers it. */
  start({ finishScreen = false } = {}) {
    this.track = new Track();
    this.#last = null;
    this.#note = { finishScreen };
    this.#begin();
  }

  /** Goes on with a walk that a reload or a closed tab interrupted, unless it has been over for a while. */
  resume() {
    const saved = stored(this.#key);
    if (!saved) return;
    [this.track, this.#last, this.#note] = [new Track(saved.track), saved.last, saved.note];
    if (Date.now() - saved.at < REST_MS) return this.#begin();
    if (this.#note.finishScreen) say(gettext("Recording stopped while this page was closed, so your outing ended there."), { stays: true });
    // Whoever opens the map now wants the map.
    this.#note.finishScreen = false;
    this.#end();
  }

  /** Ends the outing, after the fixes that still wait. */
  stop() {
    if (this.active && this.#locator.fix) this.#record(this.#locator.fix);
    if (this.active) this.#end();
    this.#halt();
  }

  /** The figures begin again, for a new outing within this walk. */
  forgetTrack() {
    this.track = new Track();
    this.#save();
  }

  #begin() {
    this.#locator.start();
    this.#setActive(this.#locator.running);
    this.#save();
    // A device at rest reports nothing new, so the walk begins from its last word.
    if (this.#locator.fix) this.#record(this.#locator.fix);
  }

  #end() {
    if (this.#last) this.outbox.end(this.#last.time, this.#note);
    localStorage.removeItem(this.#key);
  }

  #halt() {
    this.#locator.stop();
    this.#setActive(false);
  }

  /** Every tab of a browser shares one walk, and any of them can end it. */
  #goesOn() {
    if (this.active && this.#kept && !(this.#key in localStorage)) this.#halt();
    return this.active;
  }

  #setActive(active) {
    this.active = active;
    this.#ack = {};
    keepAwake(active);
    this.emit("update");
  }

  #save() {
    if (this.active) this.#kept = store(this.#key, { at: Date.now(), track: this.track, last: this.#last, note: this.#note });
  }

  #due(fix) {
    return !this.#last || fix.time - this.#last.time >= EVERY_MS || L.latLng(fix).distanceTo(this.#last) >= EVERY_METRES;
  }

  #record(fix) {
    if (fix.time === this.#last?.time) return;
    this.#note.since ??= fix.time;
    this.outbox.add((this.#last = fix));
    if (fix.accuracy <= this.#locator.maxAccuracy) this.track.add(fix, this.#ack.riding);
    this.#save();
  }
}
