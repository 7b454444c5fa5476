// The lesson's ring, which shows where to tap, and so must always be where a finger can reach it.

import { L } from "../../basemap.js";
import { Pin, nearView } from "../../play/markers.js";

const IN_THE_WAY = ".world, .notice, .tools button, .dock, .pin.corner";
const ROOM_PX = 32;
const SEARCH_STEP_PX = 12;

export class Ring {
  #map;
  #pin;
  #suggested = null;
  #place = null;

  constructor(map) {
    this.#map = map;
    this.#pin = new Pin(map, "ring");
    const keepClear = () => this.#keepClear();
    map.on("moveend", keepClear);
    const panels = new ResizeObserver(keepClear);
    for (const panel of document.querySelectorAll(".top, .bottom")) panels.observe(panel);
  }

  /** Shows it at this place, or as near to it as the screen has room. Null hides it. */
  suggest(place) {
    if (JSON.stringify(place) === JSON.stringify(this.#suggested)) return;
    this.#suggested = this.#place = place;
    this.#pin.moveTo(place);
    this.#keepClear();
  }

  #keepClear() {
    if (!this.#place) return;
    const { left, top } = this.#map.getContainer().getBoundingClientRect();
    const boxes = [...document.querySelectorAll(IN_THE_WAY)].map((node) => node.getBoundingClientRect());
    const isClear = ({ x, y }) =>
      Math.min(x, y, innerWidth - x, innerHeight - y) >= ROOM_PX &&
      boxes.every((box) => Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) >= ROOM_PX);
    const now = this.#map.latLngToContainerPoint(nearView(this.#map, this.#place)).add([left, top]);
    if (isClear(now)) return;
    const [nearest] = [...spotsOnScreen()].filter(isClear).sort((a, b) => a.distanceTo(now) - b.distanceTo(now));
    if (nearest) this.#pin.moveTo((this.#place = this.#map.containerPointToLatLng(nearest.subtract([left, top]))));
  }
}

function* spotsOnScreen() {
  for (let x = 0; x < innerWidth; x += SEARCH_STEP_PX) {
    for (let y = 0; y < innerHeight; y += SEARCH_STEP_PX) yield L.point(x, y);
  }
}
