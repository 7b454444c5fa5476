// The state of the map page that every game shares, and what a game may ask of it.

import { get, post } from "../api.js";
import { makeMap } from "../basemap.js";
import { Areas } from "./areas.js";
import { Doorsteps } from "./doorsteps.js";
import { Emitter } from "./emitter.js";
import { Link } from "./link.js";
import { Locator } from "./locator.js";
import { say } from "./notices.js";
import { Outing } from "./outing.js";
import { Walk } from "./walk.js";

const PATIENCE_MS = 20_000;
const NEWS_PAUSE_MS = 10_000;
const STALE_MS = 60_000;
const MOST_ASKS = 6;

/** Emits "update" (at most once a frame, when anything here changed) and "event" (news for this player). */
export class Shell extends Emitter {
  me = null;
  /** A crowded server asks for this long between estimates of the gain. */
  estimatePauseMs = 0;
  #steered = null;
  #updating = false;
  #asked = 0;
  #answered = 0;

  constructor({ world, username }) {
    super();
    this.world = world;
    this.username = username;
    this.api = `/api/v1/worlds/${world.slug}`;
    this.map = makeMap("map", { zoomControl: false, worldCopyJump: true, fadeAnimation: false });
    this.link = new Link(`/ws/worlds/${world.slug}`);
    this.areas = new Areas(this.link, this.map);
    this.locator = new Locator(world.rules.max_accuracy_m);
    this.walk = new Walk(this.link, this.locator, this.api, this.storageKey("walk"));
    this.doorsteps = new Doorsteps(world);
    this.outing = new Outing(this);
    for (const part of [this.link, this.areas, this.locator, this.walk, this.doorsteps]) part.on("update", () => this.update());
    this.link.on("open", () => this.loadMe());
    this.link.on("news", () => this.loadMe());
    this.link.on("view", ({ estimate_every_s: seconds = 0 }) => (this.estimatePauseMs = seconds * 1000));
    if (username && !world.match) this.link.on("open", () => this.doorsteps.load());
    // With no socket, nobody says when there is news.
    setInterval(() => this.walk.outbox.byHttp && this.link.emit("news"), NEWS_PAUSE_MS);
  }

  connect() {
    this.link.connect();
    if (this.username) this.walk.resume();
    this.update();
  }

  /** A name in the browser's storage for something of this player in this world. */
  storageKey(name) {
    return `jintori:${this.world.slug}:${this.username}:${name}`;
  }

  /** Whether an estimate that was asked for at this time is not to be shown, since the next is a long way off. */
  isStale(askedAt) {
    return this.estimatePauseMs > STALE_MS && Date.now() - askedAt > STALE_MS;
  }

  /** True when the player moves by keys and taps, not by GPS. */
  get atDesk() {
    return this.world.practice && !this.locator.running;
  }

  /** Where the player is, as {lat, lng}, or null. */
  get position() {
    return this.locator.fix ?? this.#steered ?? this.me?.position ?? null;
  }

  /** Shows the player at a place ahead of the server's word; null goes back to the server's. */
  steer(place) {
    this.#steered = place;
    this.update();
  }

  update() {
    if (this.#updating) return;
    this.#updating = true;
    requestAnimationFrame(() => {
      this.#updating = false;
      this.emit("update");
    });
  }

  async loadMe() {
    if (!this.username) return;
    const turn = ++this.#asked;
    // A failure needs no notice: the dock says when the link is down, and its return asks again.
    const me = await get(`${this.api}/me`, null, { patience: PATIENCE_MS }).catch(() => null);
    if (!me || turn < this.#answered) return;
    this.#answered = turn;
    this.me = me;
    this.update();
  }

  /** Plays a move, at a place if it needs one. Resolves to whether it was accepted; a refusal is shown. */
  async move(name, place) {
    const { lat, lng } = place ? this.map.wrapLatLng(place) : {};
    try {
      await this.#play({ do: name, lat, lng, located: !this.atDesk, key: String(Math.random()) });
    } catch (refusal) {
      say(refusal.message, { tone: "warning" });
      return false;
    }
    // A base ends the privacy of the doorstep that it lies in.
    if (name === "found") this.doorsteps.settle();
    await this.loadMe();
    return true;
  }

  /** A busy server answers "queued" after some seconds. The same key asks it again about the same move. */
  async #play(move) {
    const send = () => post(`${this.api}/moves`, move, { patience: PATIENCE_MS });
    let answer = await send();
    if (answer.status === "queued") say(gettext("The server is busy. Your move is saved, and waits its turn."));
    for (let asked = 1; answer.status === "queued" && asked < MOST_ASKS; asked++) {
      answer = await send().catch((refusal) => {
        if (refusal.status === 409) throw refusal;
        return {}; // The move is stored, so a lost connection is no refusal.
      });
    }
  }

  /** Resolves to a fresh, accurate position from the device, or says why there is none and resolves to null. */
  async locate() {
    const fix = await this.locator.current();
    if (!fix) say(this.locator.problem.text, { tone: "warning" });
    return fix;
  }
}
