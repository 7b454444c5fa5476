// The server's pictures of the land from afar. All that a view needs come in one request.

import { get } from "../api.js";
import { L } from "../basemap.js";
import { element } from "../dom.js";

const REFRESH_MS = 30_000;
const PATIENCE_MS = 20_000;
const TILES_AT_ONCE = 100;

export class Overview extends L.GridLayer {
  #api;
  /** Each image on the map, with its tile's name. */
  #names = new Map();
  #wanted = new Set();

  constructor(api) {
    super({ className: "overview", maxNativeZoom: 13, maxZoom: 22, zIndex: 2 });
    this.#api = api;
    this.on("tileunload", ({ tile }) => this.#names.delete(tile));
    setInterval(() => document.hidden || this.#load([...this.#names.keys()]), REFRESH_MS);
  }

  createTile({ z, x, y }, done) {
    const image = element("img", { alt: "" });
    image.addEventListener("load", () => done(null, image), { once: true });
    this.#names.set(image, `${z}/${x}/${y}`);
    // Leaflet makes a view's tiles in one go.
    if (!this.#wanted.size) queueMicrotask(() => this.#loadWanted());
    this.#wanted.add(image);
    return image;
  }

  #loadWanted() {
    this.#load([...this.#wanted].filter((image) => this.#names.has(image)));
    this.#wanted.clear();
  }

  /** What fails is asked for again at the next refresh. */
  async #load(images) {
    if (!images.length) return;
    const some = images.splice(0, TILES_AT_ONCE).map((image) => [image, this.#names.get(image)]);
    this.#load(images);
    const at = some.map(([, name]) => name).join();
    const answer = await get(`${this.#api}/tiles`, { at }, { patience: PATIENCE_MS }).catch(() => null);
    for (const [image, name] of answer ? some : []) image.src = `data:image/png;base64,${answer.tiles[name]}`;
  }
}
