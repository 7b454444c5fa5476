// The player's own doorsteps: the private circles where their outings start and end.

import { get } from "../api.js";
import { L } from "../basemap.js";
import { element } from "../dom.js";
import { Emitter } from "./emitter.js";
import { nearView, Pin } from "./markers.js";

const METRES_A_DEGREE = 111_195;
const LABELS_FROM_ZOOM = 15;
const PATIENCE_MS = 15_000;

/** Emits "update" when the list has changed. */
export class Doorsteps extends Emitter {
  /** Each {lat, lng, radius_m, private}. */
  all = [];
  #slug;
  #ahead = null;

  constructor(world) {
    super();
    this.#slug = world.slug;
  }

  async load() {
    const answer = await get("/api/v1/me/doorsteps", { world: this.#slug }, { patience: PATIENCE_MS }).catch(() => null);
    if (!answer) return;
    this.set(answer.doorsteps);
    if (this.#ahead) this.add(this.#ahead);
  }

  /** The doorstep of an outing that has just begun hides it already, but is listed only once the outing counts. */
  add(doorstep) {
    if (this.all.some(({ lat, lng }) => lat === doorstep.lat && lng === doorstep.lng)) return;
    this.#ahead = doorstep;
    this.set([...this.all, { ...doorstep, private: true }]);
  }

  /** Takes the server's list as it is, after an outing's end or a founding. */
  settle() {
    this.#ahead = null;
    return this.load();
  }

  set(all) {
    this.all = all;
    this.emit("update");
  }

  /** Those that hold a place, private or not. */
  around(place) {
    return this.all.filter((doorstep) => L.latLng(doorstep).distanceTo(place) <= doorstep.radius_m);
  }

  /** A private one that holds a place. */
  at(place) {
    return this.around(place).find((doorstep) => doorstep.private);
  }
}

export function showDoorsteps({ map, doorsteps }) {
  const circles = L.layerGroup().addTo(map);
  let labels = [];

  function label() {
    for (const { pin, place } of labels) pin.moveTo(map.getZoom() >= LABELS_FROM_ZOOM ? place : null);
  }

  function draw() {
    circles.clearLayers();
    for (const { pin } of labels) pin.moveTo(null);
    labels = doorsteps.all.filter((doorstep) => doorstep.private).map(({ lat, lng, radius_m: radius }) => {
      circles.addLayer(L.circle(nearView(map, { lat, lng }), { radius, className: "doorstep", interactive: false }));
      const pin = new Pin(map, "doorstep-label", element("span", {}, gettext("Your doorstep: only you see it")));
      return { pin, place: { lat: lat + radius / METRES_A_DEGREE, lng } };
    });
    label();
  }

  doorsteps.on("update", draw);
  map.on("zoomend", label);
  draw();
}
