// What the player alone sees on the map: their numbered points, the next shape, and what would block it or be cut.

import { L } from "../../basemap.js";
import { Pin } from "../../play/markers.js";
import { outline, placesOf } from "./shapes.js";

const CLOSE_WITHIN_M = 30;

export class Sketch {
  #map;
  #layers = L.layerGroup();
  #pins;
  #drawn = "";

  constructor(map) {
    this.#map = map;
    this.#pins = ["1", "2", "3"].map((number) => new Pin(map, "corner", number));
  }

  /** `shape` is what the next move would draw. `blockers` and `cuts` are lists of the server's points. */
  show({ draft = [], shape = [], blocked = false, blockers = [], cuts = [] }) {
    const { lng } = this.#map.getCenter();
    const wanted = JSON.stringify([draft, shape, blocked, blockers, cuts, Math.round(lng)]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#pins.forEach((pin, index) => pin.moveTo(draft[index] ?? null));
    this.#layers.clearLayers().addTo(this.#map);
    const draw = (places, className) => {
      const figure = places.length > 2 ? L.polygon : L.polyline;
      figure(outline(places, lng), { className, interactive: false, smoothFactor: 0.2 }).addTo(this.#layers);
    };
    for (const points of blockers) draw(placesOf(points), "blocker");
    for (const points of cuts) draw(placesOf(points), "doomed");
    if (shape.length > 1) draw(shape, blocked ? "sketch blocked" : "sketch");
    if (draft.length === 3) {
      L.circle(outline([draft[0]], lng)[0], { radius: CLOSE_WITHIN_M, className: "finish", interactive: false }).addTo(this.#layers);
    }
  }
}
