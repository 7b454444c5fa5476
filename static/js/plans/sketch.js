// The loop that is being drawn: its line, and a handle on each corner.

import { L } from "../basemap.js";
import { fill } from "../format.js";
import { Emitter } from "../play/emitter.js";

const ON_THE_LINE_PX = 14;
const NUDGE_PX = 10;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** Emits "change", and "full" when there is no room for another corner. */
export class Sketch extends Emitter {
  /** Leaflet's places. Across the antimeridian their longitudes run on past 180. */
  corners = [];
  #before = [];
  #map;
  #most;
  #line;
  #handles;

  constructor(map, most) {
    super();
    this.#map = map;
    this.#most = most;
    this.#line = L.polygon([], { className: "loop", interactive: false }).addTo(map);
    this.#handles = L.layerGroup().addTo(map);
    map.on("click", ({ latlng }) => this.#add(latlng));
    map.getContainer().addEventListener("keydown", ({ key, target, currentTarget }) => {
      if (key === "Enter" && target === currentTarget) this.#add(map.getCenter());
    });
  }

  /** As the server takes them. */
  get points() {
    return this.corners.map((corner) => corner.wrap()).map(({ lat, lng }) => [lat, lng]);
  }

  get canUndo() {
    return this.#before.length > 0;
  }

  /** Replaces the loop, and brings it into view. */
  show(points) {
    this.#change(points.map(([lat, lng]) => L.latLng(lat, lng + 360 * Math.round((points[0][1] - lng) / 360))));
    if (points.length) this.#map.fitBounds(this.#line.getBounds(), { padding: [40, 40], maxZoom: 17, animate: false });
  }

  undo() {
    this.#draw(this.#before.pop());
  }

  /** A tap on the line bends it there. Any other makes the loop longer. */
  #add(place) {
    if (this.corners.length >= this.#most) return this.emit("full");
    const [tap, ...pixels] = [place, ...this.corners].map((one) => this.#map.latLngToLayerPoint(one));
    const side = pixels.findIndex((pixel, at) => at > 0 && L.LineUtil.pointToSegmentDistance(tap, pixels[at - 1], pixel) < ON_THE_LINE_PX);
    this.#change(this.corners.toSpliced(side < 0 ? pixels.length : side, 0, place));
  }

  #change(corners) {
    this.#before.push(this.corners);
    this.#draw(corners);
  }

  #draw(corners) {
    this.corners = corners;
    this.#line.setLatLngs(corners);
    this.#handles.clearLayers();
    for (const at of corners.keys()) this.#handle(at);
    this.emit("change");
  }

  #handle(at) {
    const icon = L.divIcon({ className: at ? "corner" : "corner first", iconSize: [30, 30] });
    const title = fill(gettext("Point %(number)s"), { number: at + 1 });
    const handle = L.marker(this.corners[at], { icon, title, draggable: true }).addTo(this.#handles);
    const remove = () => this.#change(this.corners.toSpliced(at, 1));
    handle.on("drag", () => this.#line.setLatLngs(this.corners.with(at, handle.getLatLng())));
    handle.on("dragend", () => this.#change(this.corners.with(at, handle.getLatLng())));
    // A tap on the start is how people close a loop, and it is closed already.
    handle.on("click", () => at && remove());
    handle.getElement().addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (arrow) {
        const pixel = this.#map.project(this.corners[at]).add(L.point(arrow).multiplyBy(NUDGE_PX));
        this.#change(this.corners.with(at, this.#map.unproject(pixel)));
      } else if (["Delete", "Backspace", "Enter"].includes(event.key)) remove();
      else return;
      event.preventDefault();
      event.stopPropagation();
      const next = this.#handles.getLayers()[Math.min(at, this.corners.length - 1)];
      (next?.getElement() ?? this.#map.getContainer()).focus();
    });
  }
}
