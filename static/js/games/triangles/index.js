// The triangle game on the map page.

import { L } from "../../basemap.js";
import { element } from "../../dom.js";
import { duration, fill } from "../../format.js";
import { nearView } from "../../play/markers.js";
import { Controls } from "./controls.js";
import { paint } from "./paint.js";
import { DEGREE, placesOf, surrounds } from "./shapes.js";

const FINGER_PX = 14;

export function createGame(shell) {
  document.head.append(element("link", { rel: "stylesheet", href: new URL("../../../css/triangles.css", import.meta.url) }));
  const controls = new Controls(shell);
  return {
    zoom: shell.world.practice ? 16 : 17,
    paint: (pen) => paint(pen, shell.areas),
    describe: (place) => describe(shell, place),
    ownerAt: (place) => ownerAt(shell.areas, place),
    rules,
    dock: () => controls.dock(),
    menu: () => controls.menu(),
    tap: (place) => controls.tap(place),
    arrow: (east, north) => controls.arrow(east, north),
  };
}

const rules = () => [
  { icon: "flag", title: gettext("Found a base"), text: gettext("A small triangle round you is your first land.") },
  { icon: "triangles", title: gettext("Set three points"), text: gettext("P1 goes on your own land, P2 and P3 further out. Return to P1 and close: the triangle is yours.") },
  { icon: "warning", title: gettext("Go round your rivals"), text: gettext("A triangle may not touch, cross or enclose their land.") },
  { icon: "cut", title: gettext("Cut, or be cut"), text: gettext("An edge across a rival's dashed draft sends them back a point or two. They can do the same to you.") },
];

function ownerAt(areas, place) {
  const y = place.lat * DEGREE;
  for (const area of areas.all()) {
    for (const key in area.items) {
      const { kind, side, points } = area.items[key];
      const spans = kind === "triangle" && points.some((point) => point[1] > y) && points.some((point) => point[1] < y);
      if (spans && surrounds(placesOf(points), place)) return side;
    }
  }
}

const draftLabel = (delay) =>
  delay ? fill(gettext("Draft, as it was %(time)s ago. It may have grown since."), { time: duration(delay) }) : gettext("Draft");

function describe({ areas, map }, place) {
  const pixel = (one) => map.project(nearView(map, one));
  const holds = (ring) => surrounds(placesOf(ring), place);
  const passes = (points) =>
    placesOf(points).map(pixel).some((end, index, all) => L.LineUtil.pointToSegmentDistance(pixel(place), all.at(index - 1), end) < FINGER_PX);
  const labels = {
    triangle: ({ points }) => holds(points) && gettext("Land"),
    draft: ({ points, delay_s: delay }) => passes(points) && draftLabel(delay),
    zone: ({ points, holes }) => holds(points) && !holes.some(holds) && gettext("A protected zone: nobody can take it"),
  };
  const found = new Map();
  for (const item of areas.items().values()) {
    const label = labels[item.kind](item);
    if (label) found.set(`${item.kind} ${item.side}`, { side: item.side, label });
  }
  return [...found.values()];
}
