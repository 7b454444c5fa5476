// Walking by taps and arrow keys, in a practice world.

import { cellAt, shifted, spacing } from "./grid.js";

const KEY_PAUSE_MS = 110;

export class Desk {
  #shell;
  #legs = [];
  #sending = false;
  #lastKey = { time: 0 };

  constructor(shell) {
    this.#shell = shell;
  }

  get underway() {
    return this.#sending;
  }

  /** Walks there in a straight line, after whatever is still on its way. */
  walkTo(place) {
    this.#go({ place });
  }

  step(east, north) {
    const { position, world } = this.#shell;
    const heading = `${east},${north}`;
    const { time, heading: before, place: last } = this.#lastKey;
    if (heading === before && Date.now() - time < KEY_PAUSE_MS) return;
    const { resolution } = world.rules;
    const here = cellAt(position, resolution);
    // From the exact spot of the last key, not the cell's centre, or a straight walk would drift along the grid.
    let place = last && cellAt(last, resolution) === here ? last : position;
    const stride = spacing(resolution) / 2;
    do place = shifted(place, east * stride, north * stride);
    while (cellAt(place, resolution) === here);
    this.#lastKey = { time: Date.now(), heading, place };
    this.#go({ place, heading });
  }

  #go(leg) {
    // Steps in one direction that are still waiting become one move.
    if (leg.heading && this.#legs.at(-1)?.heading === leg.heading) this.#legs.pop();
    this.#legs.push(leg);
    this.#shell.map.fire("follow");
    this.#shell.steer(leg.place);
    if (!this.#sending) this.#send();
  }

  async #send() {
    this.#sending = true;
    while (this.#legs.length) {
      if (!(await this.#shell.move("walk", this.#legs.shift().place))) this.#legs = [];
    }
    this.#sending = false;
    this.#shell.steer(null);
  }
}
