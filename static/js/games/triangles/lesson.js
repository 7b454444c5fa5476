// A first triangle in the practice world, led by rings on the map.

import { Ring } from "./ring.js";

// Where P2 and P3 are suggested, in degrees north and east of P1 at the equator.
const RINGS = [[0.0014, -0.0013], [0.0016, 0.0012]];

const texts = () => [
  gettext("Everyone starts with a small base. Tap a free spot, then found yours."),
  gettext("A triangle starts on your own land. Set its first point, P1, there."),
  gettext("Tap the ring to see the edge that you would draw, then set P2."),
  gettext("Tap the next ring and set P3. You cannot cross or enclose a rival's land."),
  gettext("Close the triangle before a rival cuts it. Outdoors you would walk back to P1 first."),
  gettext("That is the whole game. Draw an edge across a bot's dashed draft to cut it."),
];

export class Lesson {
  #shell;
  #key;
  #ring;
  #closed = false;

  constructor(shell) {
    this.#shell = shell;
    this.#key = shell.storageKey("lesson");
    this.#ring = new Ring(shell.map);
  }

  restart() {
    this.#set("on");
  }

  /** Called when the player has closed a triangle. */
  pass() {
    if (localStorage.getItem(this.#key) === "on") this.#set("done", { closed: true });
  }

  /** Moves the lesson on, and returns it for the dock, or null when there is none. `blocked` is the preview's word. */
  update(blocked) {
    const { me, atDesk } = this.#shell;
    if (me && !me.triangles && !localStorage.getItem(this.#key)) this.restart();
    const on = me && atDesk && (this.#closed || localStorage.getItem(this.#key) === "on");
    const [first] = on && !this.#closed ? me.draft : [];
    const [north, east] = (first && RINGS[me.draft.length - 1]) ?? [];
    this.#ring.suggest(north ? { lat: first.lat + north, lng: first.lng + east / Math.cos((first.lat * Math.PI) / 180) } : null);
    if (!on) return null;
    const all = texts();
    const index = this.#closed ? all.length - 1 : me.triangles ? me.draft.length + 1 : 0;
    const text = north && blocked ? gettext("That spot will not do. The ring is only a suggestion: tap any other.") : all[index];
    return { step: index + 1, steps: all.length, text, close: () => this.#set("done") };
  }

  #set(state, { closed = false } = {}) {
    this.#closed = closed;
    localStorage.setItem(this.#key, state);
    this.#shell.update();
  }
}
