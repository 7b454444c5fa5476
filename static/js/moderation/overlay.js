// What an edit would change, drawn over the live land.

import { L } from "../basemap.js";
import { darkScheme } from "../play/colours.js";
import { FIT, near, OUTLINE, SPOT } from "./styles.js";

function styleOf({ kind, colour }) {
  const [ink, paper] = darkScheme.matches ? ["#edf0f4", "#141922"] : ["#1c2330", "#fffefb"];
  return {
    given: { fillColor: colour, fillOpacity: 0.85, color: ink, weight: 1.5 },
    neutral: { fillColor: paper, fillOpacity: 0.8, color: ink, weight: 1.5, dashArray: [4, 4] },
    skipped: { fillColor: "#f2b200", fillOpacity: 0.25, color: "#f2b200", weight: 4, dashArray: [1, 7] },
  }[kind];
}

export class Overlay {
  #map;
  #group = L.featureGroup();

  constructor(map) {
    this.#map = map;
    this.#group.addTo(map);
  }

  /** `layers` are a preview's; `outline` and `place` mark where to look. */
  show({ layers = [], outline, place } = {}) {
    const here = (places) => near(this.#map.getCenter().lng, places);
    const passive = { interactive: false, pmIgnore: true };
    this.#group.clearLayers();
    for (const layer of layers) {
      const polygons = layer.polygons.map((rings) => rings.map(here));
      L.polygon(polygons, { ...styleOf(layer), ...passive, fillRule: "nonzero", className: layer.kind }).addTo(this.#group);
    }
    if (outline) L.polygon(here(outline), { ...OUTLINE, ...passive, dashArray: [6, 6] }).addTo(this.#group);
    if (place) L.circleMarker(here([place])[0], { ...SPOT, ...passive }).addTo(this.#group);
    this.#group.bringToBack();
  }

  bringIntoView() {
    const bounds = this.#group.getBounds();
    if (bounds.isValid() && !this.#map.getBounds().contains(bounds)) this.#map.fitBounds(bounds, FIT);
  }
}
