// Choosing a side or a player by part of their name.

import { get } from "../api.js";
import { chip, note, swatch } from "./parts.js";

const PAUSE_MS = 200;
const SHOWN = 8;

export class Picker {
  /** {key, name, colour}, or undefined. */
  chosen;
  #input;
  #options;
  #timer;

  /** `options` are the search's `url` and `query`, `nearby()` for the sides to offer unasked, and `changed()`. */
  constructor(input, options) {
    this.#input = input;
    this.#options = options;
    input.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.offer(), PAUSE_MS);
      if (this.chosen) this.#settle(undefined);
    };
    input.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      input.nextElementSibling.querySelector("button")?.click();
    };
  }

  async offer() {
    if (this.chosen) return;
    const { url, query, nearby } = this.#options;
    const q = this.#input.value.trim();
    const found = q ? await get(url, { ...query, q }).catch((refusal) => refusal) : nearby();
    if (q !== this.#input.value.trim() || this.chosen) return;
    const list = this.#input.nextElementSibling;
    if (q && !found.length) return list.replaceChildren(note(found.message ?? gettext("Nobody has such a name."), "warning"));
    list.replaceChildren(...found.slice(0, SHOWN).map((side) => chip(() => this.choose(side), swatch(side), side.name)));
  }

  choose(side) {
    this.#input.value = side.name;
    this.#input.nextElementSibling.replaceChildren();
    this.#settle(side);
  }

  #settle(side) {
    this.chosen = side;
    this.#options.changed();
  }
}
