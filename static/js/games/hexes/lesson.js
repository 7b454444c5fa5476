// A first capture in the practice world, led by rings on the map.

import { L } from "../../basemap.js";
import { Pin } from "../../play/markers.js";
import { cellAt, centre, shifted, spacing } from "./grid.js";

// Cells east and north of the base: out, across, and home.
const ROUTE = [[-3, 4.5], [3, 4.5], [0, 0]];
const NEAR_CELLS = 1.3;

const texts = () => [
  gettext("Outdoors, any loop wins free ground: just press Start. Here you learn to take a rival's. That needs land to leave from, so found a base."),
  gettext("Tap the ring, or walk to it with the arrow keys. Outside your land you leave a trail."),
  gettext("On to the next ring. Be quick: a rival who steps on your trail cuts it."),
  gettext("Now come home, and all that your trail encloses is yours, even if a rival held it."),
  gettext("Take land from the bots, and step on their trails to cut them. Outdoors you need no base: Start, go round, Finish."),
];

export class Lesson {
  #shell;
  #key;
  #ring;
  #base = null;
  #reached = 0;
  #captured = false;

  constructor(shell) {
    this.#shell = shell;
    this.#key = shell.storageKey("lesson");
    this.#ring = new Pin(shell.map, "ring");
    shell.on("event", ({ kind, lat, lng }) => {
      if (!this.#base || localStorage.getItem(this.#key) !== "on") return;
      if (kind === "founded") this.#base = { lat, lng };
      if (kind === "captured") {
        this.#captured = true;
        localStorage.setItem(this.#key, "done");
      }
      shell.update();
    });
  }

  restart() {
    localStorage.setItem(this.#key, "on");
    this.#base = null;
    this.#captured = false;
    this.#shell.update();
  }

  /** Moves the lesson on, and returns it for the dock, or null when there is none. `footing` is Footing's `on`. */
  update(footing) {
    const { me, atDesk } = this.#shell;
    if (me && !me.cells && !localStorage.getItem(this.#key)) this.restart();
    const on = me && atDesk && (this.#captured || localStorage.getItem(this.#key) === "on");
    const ring = on && me.cells && !this.#captured ? this.#nextRing(footing) : null;
    this.#ring.moveTo(ring);
    if (!on) return null;
    const all = texts();
    const index = this.#captured ? all.length - 1 : ring ? this.#reached + 1 : 0;
    const lost = gettext("Your trail is gone. Walk back to your land, at the ring, and set out again.");
    const close = () => {
      this.#captured = false;
      localStorage.setItem(this.#key, "done");
      this.#shell.update();
    };
    return { step: index + 1, steps: all.length, text: ring && footing === "off" && !this.#base ? lost : all[index], close };
  }

  #nextRing(footing) {
    const { me, position, world } = this.#shell;
    const { resolution } = world.rules;
    // A new trail may reach the figures before it reaches the map.
    if (footing === "off" && !me.trail_cells) this.#base = null;
    if (!this.#base) {
      this.#reached = 0;
      if (footing !== "land") return me.home;
      this.#base = position;
    }
    const cells = spacing(resolution);
    const rings = ROUTE.map(([east, north]) => centre(cellAt(shifted(this.#base, east * cells, north * cells), resolution)));
    const arrived = position && L.latLng(position).distanceTo(rings[this.#reached]) < NEAR_CELLS * cells;
    if (arrived && this.#reached < ROUTE.length - 1) this.#reached++;
    return rings[this.#reached];
  }
}
