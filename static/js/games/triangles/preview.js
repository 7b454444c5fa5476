// The server's verdict on the next move, asked for before the player commits to it.

import { get } from "../../api.js";
import { L } from "../../basemap.js";

const DESK_PAUSE_MS = 600;
const WALKING_PAUSE_MS = 3000;
// Time alone can change a verdict, under a speed limit.
const FRESH_MS = 10_000;
// A verdict stands until its successor comes, if the player has walked no further than this.
const HOLDS_FOR_M = 25;

export class Preview {
  #shell;
  #asked = { time: 0 };
  #answer = null;
  #mapChanged = false;
  #timer = null;

  constructor(shell) {
    this.#shell = shell;
    shell.areas.on("area", () => (this.#mapChanged = true));
  }

  /** The verdict for a move at this place, as {gain_m2, nearest, next}, or null until it is known. */
  at(place) {
    if (!place) return null;
    const { me, atDesk } = this.#shell;
    const state = JSON.stringify([me.side, me.triangles, me.draft]);
    const fits = (one, metres) => one?.state === state && L.latLng(place).distanceTo(one.place) <= metres;
    const age = Date.now() - this.#asked.time;
    if (!fits(this.#asked, atDesk ? 0.01 : 2) || this.#mapChanged || age > FRESH_MS) {
      const wait = (atDesk || state !== this.#asked.state ? DESK_PAUSE_MS : WALKING_PAUSE_MS) - age;
      clearTimeout(this.#timer);
      if (wait > 0) this.#timer = setTimeout(() => this.#shell.update(), wait);
      else this.#ask(place, state);
    }
    return fits(this.#answer, atDesk ? 0.01 : HOLDS_FOR_M) ? this.#answer : null;
  }

  async #ask(place, state) {
    const { api, map, link } = this.#shell;
    if (link.state !== "open") return;
    const asked = (this.#asked = { place, state, time: Date.now() });
    this.#mapChanged = false;
    const { lat, lng } = map.wrapLatLng(place);
    const answer = await get(`${api}/outlook`, { lat, lng }).catch(() => null);
    if (asked.time < this.#answer?.time) return;
    this.#answer = answer && { ...asked, ...answer };
    this.#shell.update();
  }
}
