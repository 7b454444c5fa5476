// How the triangle game looks: patterned land with one border round each side's union, and drafts as dashed lines.

import { project } from "../../play/pen.js";
import { outline, placesOf } from "./shapes.js";

const ITEMS_A_STEP = 200;
const MARGIN_PX = 8;
// A browser works out every dash of a line, also far off the tile.
const DASHED_UP_TO_PX = 20_000;
const figures = new WeakMap();

/** An item in Web Mercator, as offsets from its first point, turning the same way as every other. */
function figureOf(item) {
  if (!figures.has(item)) {
    const corners = placesOf(item.points);
    const origin = project(corners[0].lat, corners[0].lng);
    const offset = ({ lat, lng }) => project(lat, lng).map((value, axis) => value - origin[axis]);
    const rings = [corners, ...(item.holes ?? []).map(placesOf)].map((ring) => outline(ring, corners[0].lng).map(offset));
    rings.forEach((ring, index) => isClockwise(ring) === index > 0 && ring.reverse());
    const [xs, ys] = [0, 1].map((axis) => rings[0].map((point) => point[axis]));
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    figures.set(item, { origin, rings, box, late: item.delay_s > 0, corners: corners.map((corner) => offset(outline([corner], corners[0].lng)[0])) });
  }
  return figures.get(item);
}

const isClockwise = (ring) => ring.reduce((sum, [x, y], i) => sum + ring.at(i - 1)[0] * y - x * ring.at(i - 1)[1], 0) > 0;

function shows(pen, { origin, box }) {
  const [west, north, east, south] = box.map((value) => value * pen.scale);
  const [x, y] = pen.pixel(origin);
  return pen.sees(x + (west + east) / 2, y + (north + south) / 2, Math.max(east - west, south - north) / 2 + MARGIN_PX);
}

function trace(pen, shown) {
  pen.context.beginPath();
  for (const { origin, rings } of shown) {
    const [left, top] = pen.pixel(origin);
    for (const ring of rings) ring.forEach(([x, y], i) => pen.context[i ? "lineTo" : "moveTo"](left + x * pen.scale, top + y * pen.scale));
  }
}

function dashes(pen, { box: [west, north, east, south] }, dash) {
  return (east - west + south - north) * pen.scale < DASHED_UP_TO_PX ? dash : [];
}

export function* paint(pen, areas) {
  const shown = { triangle: new Map(), zone: new Map(), draft: new Map() };
  let seen = 0;
  for (const area of areas.all()) {
    for (const item of Object.values(area.items)) {
      const sides = shown[item.kind];
      if (shows(pen, figureOf(item))) (sides.get(item.side) ?? sides.set(item.side, []).get(item.side)).push(figureOf(item));
      if (++seen % ITEMS_A_STEP === 0) yield;
    }
  }
  for (const [side, land] of shown.triangle) yield* paintLand(pen, side, land);
  for (const zone of shown.zone.get(null) ?? []) yield paintZone(pen, zone);
  for (const [side, drafts] of shown.draft) for (const draft of drafts) yield paintDraft(pen, side, draft);
}

function* paintLand(pen, side, land) {
  const close = pen.zoom >= 15;
  trace(pen, land);
  // Every edge is drawn and the inside rubbed out again, which leaves the border of the union.
  pen.stroke(pen.edge(side), close ? 4 : 2.5);
  yield;
  pen.context.globalCompositeOperation = "destination-out";
  pen.fill("#000");
  pen.context.globalCompositeOperation = "source-over";
  pen.fillLand(side, close);
  yield;
  if (close) pen.stroke(pen.edge(side), 1, { alpha: 0.45 });
  yield;
}

function paintZone(pen, zone) {
  trace(pen, [zone]);
  pen.fill(pen.ink, 0.16);
  pen.stroke(pen.ink, 1.5, { alpha: 0.7, dash: dashes(pen, zone, [3, 4]) });
}

/** One that is shown late is paler, and dotted. */
function paintDraft(pen, side, draft) {
  const alpha = draft.late ? 0.7 : 1;
  trace(pen, [draft]);
  pen.fill(pen.colour(side), draft.late ? 0.07 : 0.14);
  pen.stroke(pen.paper, 6, { alpha: 0.85 });
  pen.stroke(pen.edge(side), 3, { alpha, dash: dashes(pen, draft, draft.late ? [0.5, 7] : [8, 7]) });
  const [left, top] = pen.pixel(draft.origin);
  for (const [x, y] of draft.corners) {
    pen.context.beginPath();
    pen.context.arc(left + x * pen.scale, top + y * pen.scale, 5, 0, 2 * Math.PI);
    pen.fill(pen.paper);
    pen.stroke(pen.edge(side), draft.late ? 1.5 : 3, { alpha });
  }
}
