// Whether the player is laying a trail, read from the map's own data.

import { L } from "../../basemap.js";
import { lookAt } from "./plots.js";

// The server holds a fix back until the next one vouches for it, so the trail runs a little behind the player.
const LAG_MS = 12_000;
const LAG_METRES = 250;

export class Footing {
  /** "land", "trail", "off" (no trail is laid from here), or null when the map cannot tell. */
  on = null;
  /** Whether a rival holds the ground here. */
  rival = false;
  /** Whether a trail was being laid, or was about to be, when the map could last tell. */
  wasLaying = false;
  #shell;
  #firm = null;

  constructor(shell) {
    this.#shell = shell;
  }

  /** `underway` says that steps have been taken which the server has not played yet. */
  update(underway) {
    const { position, me, atDesk, walk, link, doorsteps } = this.#shell;
    const before = this.on;
    const cell = position && me && lookAt(this.#shell, position);
    const behind = !atDesk && (link.state !== "open" || walk.outbox.stuck);
    this.rival = Boolean(cell?.owner) && cell.owner !== me.side;
    // A map that is behind still knows the land, but not the trail.
    if (!cell || (behind && cell.owner !== me.side)) this.on = null;
    else if (cell.owner === me.side || cell.trails.includes(me.side)) {
      this.on = cell.owner === me.side ? "land" : "trail";
      this.#firm = { position, time: Date.now() };
    } else if (walk.active && this.#firm && doorsteps.at(position)) {
      // The trail is laid across a doorstep only once the player leaves it.
      this.on = "trail";
      this.#firm = { position, time: Date.now() };
    } else this.on = (underway && this.#firm) || ((atDesk || walk.active) && this.#justLeft(position)) ? "trail" : "off";
    if (this.on === "off") this.#firm = null;
    this.wasLaying = this.on ? this.on !== "off" : this.wasLaying || me?.trail_cells > 0;
    // Where the trail ends matters from now on.
    if (this.on === "off" && before !== "off") this.#shell.loadMe();
  }

  /** After a cut, the place where the player last stood on their trail says nothing. */
  forget() {
    this.#firm = null;
  }

  #justLeft(position) {
    const firm = this.#firm;
    return firm && Date.now() - firm.time < LAG_MS && L.latLng(position).distanceTo(firm.position) < LAG_METRES;
  }
}
