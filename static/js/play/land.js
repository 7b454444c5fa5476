// Land on the map: painted from live areas close up, and the server's pictures from afar.

import { L } from "../basemap.js";
import { darkScheme } from "./colours.js";
import { PaintedTiles } from "./tiles.js";

const OVERVIEW_REFRESH_MS = 30_000;

export function showLand({ map, areas, api }, game) {
  const painted = new PaintedTiles(game, areas).addTo(map);
  // An area that has left the view is painted again when it returns.
  areas.on("area", (area) => (areas.get(area.id) || !areas.live) && painted.repaint(area));
  darkScheme.addEventListener("change", () => painted.repaint());

  const overview = L.tileLayer(`${api}/tiles/{z}/{x}/{y}.png`, { className: "overview", maxNativeZoom: 13, maxZoom: 22, zIndex: 2 });
  areas.on("update", () => (areas.live ? overview.remove() : overview.addTo(map)));
  setInterval(() => {
    if (areas.live || document.hidden) return;
    // In place, since Leaflet's redraw() would blank the map first.
    for (const image of overview.getContainer().querySelectorAll("img")) image.src = `${image.src.split("?")[0]}?at=${Date.now()}`;
  }, OVERVIEW_REFRESH_MS);
}
