// Leaflet, and a map with the host's base layer. The page includes "parts/map_head.html" for the styles.

import "../vendor/leaflet/leaflet.js";
import { pageData } from "./dom.js";

export const L = window.L;

/** `options` are those of L.map; the caller sets the view. */
export function makeMap(container, options = {}) {
  const { url, attribution } = pageData("basemap");
  const map = L.map(container, { minZoom: 2, maxZoom: 20, ...options });
  map.attributionControl.setPrefix(false);
  if (url) {
    // OpenStreetMap refuses tiles to a request that has no Referer.
    const referrerPolicy = "strict-origin";
    L.tileLayer(url, { attribution, referrerPolicy, className: "basemap", maxNativeZoom: 19, maxZoom: 22 }).addTo(map);
  }
  return map;
}
