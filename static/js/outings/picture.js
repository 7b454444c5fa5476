// The finish screen's map. People take screenshots of it, so what lies in private doorsteps is drawn only on request.

import { L, makeMap } from "../basemap.js";
import { byId } from "../dom.js";
import { doorstepCircle } from "../privacy/doorsteps.js";
import { outsideOf } from "./clipping.js";

/** Returns a function that draws the outing, with or without what is private. */
export function makePicture(box, { route, bridges, land, doorsteps, colour }) {
  // One finger scrolls the page, which the map nearly fills on a phone. Two still move and zoom it.
  const map = makeMap(box, { zoomSnap: 0.1, zoomControl: !L.Browser.mobile, dragging: !L.Browser.mobile, scrollWheelZoom: false });
  const shown = L.layerGroup().addTo(map);
  box.style.setProperty("--own", colour);

  const middle = route[0]?.[0][1] ?? land.coordinates.flat(Infinity)[0];
  const near = (lng) => lng + 360 * Math.round((middle - lng) / 360);
  const [walked, bridged] = [route, bridges].map((lines) => lines.map((line) => line.map(([lat, lng]) => [lat, near(lng)])));
  const circles = doorsteps.map((one, index) => ({ ...one, lng: near(one.lng), number: index + 1 })).filter((one) => one.private);
  const add = (layer) => layer.addTo(shown);
  const look = (className) => ({ className, interactive: false });
  const gain = land && L.geoJSON(land, { ...look("gain"), coordsToLatLng: ([lng, lat]) => L.latLng(lat, near(lng)) });

  return (revealed) => {
    const hiding = revealed ? [] : circles;
    const lines = outsideOf(walked, hiding);
    // Even an empty map would show the streets round the door.
    box.hidden = !lines.length && !land;
    byId("all-hidden").hidden = !box.hidden;
    shown.clearLayers();
    if (box.hidden) return;

    const bounds = L.latLngBounds(lines.flat());
    if (gain) bounds.extend(gain.getBounds());
    if (revealed) for (const circle of circles) bounds.extend(L.latLng(circle).toBounds(2 * circle.radius_m));
    map.invalidateSize().fitBounds(bounds, { padding: [22, 22], maxZoom: 17, animate: false });

    if (gain) add(gain);
    if (revealed) for (const circle of circles) add(doorstepCircle(circle, circle.number));
    for (const line of outsideOf(bridged, hiding)) add(L.polyline(line, look("bridge")));
    if (lines.length) for (const className of ["casing", "way"]) add(L.polyline(lines, look(className)));
    for (const [end, className] of [[walked.at(-1)?.at(-1), "end"], [walked[0]?.[0], "end first"]]) {
      if (end && outsideOf([[end, end]], hiding).length) add(L.circleMarker(end, { ...look(className), radius: 6 }));
    }
  };
}
