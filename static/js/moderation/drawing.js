// The one area that a moderator draws and adjusts. All use of Geoman is here.

import { L } from "../basemap.js";
import "../../vendor/geoman/leaflet-geoman.min.js";
import { MARK, OUTLINE } from "./styles.js";

const pairOf = ({ lat, lng }) => [lat, lng].map((degrees) => Number(degrees.toFixed(7)));

export class Drawing {
  #map;
  #changed;
  #layer = null;
  #sketch = null;

  /** `changed` is called whenever the moderator finishes or alters the area. */
  constructor(map, changed) {
    this.#map = map;
    this.#changed = changed;
    map.pm.setGlobalOptions({
      snappable: false,
      pathOptions: OUTLINE,
      templineStyle: { color: MARK },
      hintlineStyle: { color: MARK, dashArray: [5, 5] },
    });
    const tooltips = {
      firstVertex: gettext("Place the first corner"),
      continueLine: gettext("Place the next corner"),
      finishPoly: gettext("Go on, or close it at the first corner"),
      finishRect: gettext("Place the opposite corner"),
    };
    map.pm.setLang("game", { tooltips }, "en");
    map.on("pm:drawstart", ({ workingLayer }) => (this.#sketch = workingLayer));
    map.on("pm:drawend", () => (this.#sketch = null));
    map.on("pm:create", ({ layer }) => {
      layer.remove();
      this.set(layer.getLatLngs()[0]);
      changed();
    });
  }

  /** [lat, lng] pairs, or undefined while there is no area. */
  get corners() {
    return this.#layer?.getLatLngs()[0]?.map(pairOf);
  }

  /** The corners of a polygon that is begun and not closed, or undefined. */
  get openCorners() {
    return this.#sketch?.getLatLngs().map(pairOf);
  }

  /** Goes on with a polygon that was left open. */
  resume(corners) {
    this.begin("Polygon");
    // Geoman has no call that adds a corner, so it is given the clicks again.
    for (const corner of corners) this.#map.fire("click", { latlng: L.latLng(corner) });
  }

  /** `shape` is "Polygon" or "Rectangle". */
  begin(shape) {
    this.clear();
    this.#map.pm.enableDraw(shape);
  }

  /** With `fixed`, corners can be moved, but not added or removed. */
  set(corners, { fixed = false } = {}) {
    this.clear();
    this.#layer = L.polygon(corners, OUTLINE).addTo(this.#map).on("pm:edit", this.#changed);
    this.#layer.pm.enable({ snappable: false, hideMiddleMarkers: fixed, preventMarkerRemoval: fixed, removeLayerBelowMinVertexCount: false });
  }

  takeView() {
    const view = this.#map.getBounds().pad(-0.1);
    this.set([view.getSouthWest(), view.getNorthWest(), view.getNorthEast(), view.getSouthEast()]);
    this.#changed();
  }

  clear() {
    this.#map.pm.disableDraw();
    this.#layer?.off("pm:edit").remove();
    this.#layer = null;
  }
}
