// Land on the map: painted from live areas close up, and the server's pictures from afar.

import { darkScheme } from "./colours.js";
import { Overview } from "./overview.js";
import { PaintedTiles } from "./tiles.js";

export function showLand({ map, areas, api }, game) {
  const painted = new PaintedTiles(game, areas).addTo(map);
  // An area that has left the view is painted again when it returns.
  areas.on("area", (area) => (areas.get(area.id) || !areas.live) && painted.repaint(area));
  darkScheme.addEventListener("change", () => painted.repaint());

  const overview = new Overview(api);
  areas.on("update", () => (areas.live ? overview.remove() : overview.addTo(map)));
}
