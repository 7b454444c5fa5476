// The page's copy of the part of the world in view.

import { Emitter } from "./emitter.js";

const MARGIN = 0.1;
const PAUSE_MS = 300;

/** Emits "area" with each area that changed or left, "flash" with each capture or cut, and "update". */
export class Areas extends Emitter {
  /** False while the view is too wide for live areas. */
  live = true;
  /** Side's key → {name, colour}. */
  sides = new Map();
  #areas = new Map();
  #timer = null;

  /** With `bounds`, it holds what lies within them, wherever the map looks. */
  constructor(link, map, bounds = null) {
    super();
    const tell = () => {
      this.#timer = null;
      const view = map.wrapLatLngBounds(bounds ?? map.getBounds().pad(MARGIN));
      const [south, north] = [Math.max(view.getSouth(), -90), Math.min(view.getNorth(), 90)];
      link.send({ type: "view", south, west: view.getWest(), north, east: view.getEast() });
    };
    link.on("open", tell);
    if (!bounds) map.on("move resize", () => (this.#timer ??= setTimeout(tell, PAUSE_MS)));
    link.on("view", (message) => this.#view(message));
    link.on("area", (message) => this.#apply(message, {}));
    link.on("change", (message) => this.#apply(message, this.get(message.area)?.items));
  }

  /** An area is {id, items}, with `items` by key. It is never altered: a change makes a new one. */
  get(id) {
    return this.#areas.get(id);
  }

  all() {
    return [...this.#areas.values()];
  }

  /** Every item in view by its key, so once even if it lies in several areas. */
  items() {
    return new Map(this.all().flatMap((area) => Object.entries(area.items)));
  }

  /** Shows areas from an earlier visit, until the server's replace them. */
  restore({ areas, sides }) {
    this.sides = new Map(sides);
    for (const area of areas) this.#put(area);
    this.emit("update");
  }

  #view({ live, areas }) {
    this.live = live;
    const wanted = new Set(areas);
    for (const area of this.all().filter(({ id }) => !wanted.has(id))) {
      this.#areas.delete(area.id);
      this.emit("area", area);
    }
    for (const id of areas.filter((id) => !this.#areas.has(id))) this.#put({ id, items: {} });
    this.emit("update");
  }

  #apply({ area: id, items: changed, sides = {}, flashes = [] }, before) {
    if (!before) return;
    const items = { ...before, ...changed };
    for (const key in changed) if (!changed[key]) delete items[key];
    for (const key in sides) this.setSide(key, sides[key]);
    this.#put({ id, items });
    for (const flash of flashes) this.emit("flash", flash);
    this.emit("update");
  }

  setSide(key, side) {
    const recoloured = (this.sides.get(key) ?? side).colour !== side.colour;
    this.sides.set(key, side);
    if (recoloured) for (const area of this.all()) this.emit("area", area);
  }

  #put(area) {
    this.#areas.set(area.id, area);
    this.emit("area", area);
  }
}
