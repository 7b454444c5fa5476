// What closing the loop now would gain, and where the nearest own land is. It costs the server a trial capture.

import { get } from "../../api.js";
import { L } from "../../basemap.js";
import { cellAt } from "./grid.js";

const WALKING_PAUSE_MS = 20_000;
const SHORT_PAUSE_MS = 1500;
const FAR_METRES = 100;

export class Outlook {
  /** The server's last {gain_cells, gain_m2, nearest}, or null. */
  latest = null;
  #shell;
  #asked = { cell: null, time: 0 };

  constructor(shell) {
    this.#shell = shell;
  }

  forget() {
    this.latest = null;
    this.#asked = { cell: null, time: 0 };
  }

  /** Asks again if the player is in another cell, or once more after an empty answer, when some time has passed. */
  async update() {
    const { position, world, api, atDesk, link, map, estimatePauseMs } = this.#shell;
    if (this.#shell.isStale(this.#asked.time)) this.latest = null;
    const cell = cellAt(position, world.rules.resolution);
    const far = this.#asked.position && L.latLng(position).distanceTo(this.#asked.position) > FAR_METRES;
    const pause = atDesk ? SHORT_PAUSE_MS : Math.max(far ? SHORT_PAUSE_MS : WALKING_PAUSE_MS, estimatePauseMs);
    const early = Date.now() - this.#asked.time < pause;
    const moved = cell !== this.#asked.cell;
    if (early || !(moved || this.#asked.again) || link.state !== "open" || document.querySelector("dialog[open]")) return;
    const asked = (this.#asked = { cell, position, time: Date.now(), again: false });
    const { lat, lng } = map.wrapLatLng(position);
    const answer = await get(`${api}/outlook`, { lat, lng }).catch(() => null);
    if (asked !== this.#asked) return;
    this.latest = answer;
    // The server may not have played the trail yet, and the player may now stand still.
    asked.again = !atDesk && !answer?.gain_cells && moved;
    this.#shell.update();
  }
}
