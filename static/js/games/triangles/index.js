// The triangle game on the map page.

import { L } from "../../basemap.js";
import { element } from "../../dom.js";
import { nearView } from "../../play/markers.js";
import { Controls } from "./controls.js";
import { paint } from "./paint.js";
import { placesOf, surrounds } from "./shapes.js";

const FINGER_PX = 14;

export function createGame(shell) {
  document.head.append(element("link", { rel: "stylesheet", href: new URL("../../../css/triangles.css", import.meta.url) }));
  const controls = new Controls(shell);
  return {
    zoom: 16,
    paint: (pen) => paint(pen, shell.areas),
    describe: (place) => describe(shell, place),
    dock: () => controls.dock(),
    menu: () => controls.menu(),
    tap: (place) => controls.tap(place),
    arrow: (east, north) => controls.arrow(east, north),
  };
}

function describe({ areas, map }, place) {
  const pixel = (one) => map.project(nearView(map, one));
  const holds = (ring) => surrounds(placesOf(ring), place);
  const passes = (points) =>
    placesOf(points).map(pixel).some((end, index, all) => L.LineUtil.pointToSegmentDistance(pixel(place), all.at(index - 1), end) < FINGER_PX);
  const labels = {
    triangle: ({ points }) => holds(points) && gettext("Land"),
    draft: ({ points }) => passes(points) && gettext("Draft"),
    zone: ({ points, holes }) => holds(points) && !holes.some(holds) && gettext("A protected zone: nobody can take it"),
  };
  const found = new Map();
  for (const item of areas.items().values()) {
    const label = labels[item.kind](item);
    if (label) found.set(`${item.kind} ${item.side}`, { side: item.side, label });
  }
  return [...found.values()];
}
