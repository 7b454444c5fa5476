// The small map on the page of a report or an edit.

import { L, makeMap } from "../basemap.js";
import { element, pageData } from "../dom.js";
import { watchWorld } from "./live.js";
import { FIT, MARK, near, OUTLINE, SPOT } from "./styles.js";

const { world, outline, place, track } = pageData("drawing");
const map = makeMap("sketch", { scrollWheelZoom: false });
const places = outline ?? track ?? [place];
const points = near(places[0][1], places);
map.fitBounds(points, FIT);
L.control.scale({ imperial: false }).addTo(map);

if (outline) L.polygon(points, OUTLINE).addTo(map);
if (track) drawTrack();
if (!outline) L.circleMarker(points[0], { ...SPOT, interactive: false }).addTo(map);
if (world) watchWorld(map, world);

function drawTrack() {
  L.polyline(points, { color: MARK, weight: 2, className: "track" }).addTo(map);
  points.forEach((point, index) => {
    const fix = L.circleMarker(point, { color: MARK, radius: 3, weight: 8, opacity: 0, fillOpacity: 1 });
    fix.bindTooltip(() => element("span", {}, describeFix(index))).addTo(map);
  });
}

function describeFix(index) {
  const language = document.documentElement.lang;
  const time = new Date(track[index][2] * 1000).toLocaleString(language);
  const seconds = index && track[index][2] - track[index - 1][2];
  if (!seconds) return time;
  const speed = (map.distance(points[index - 1], points[index]) / seconds) * 3.6;
  return `${time} · ${speed.toLocaleString(language, { style: "unit", unit: "kilometer-per-hour", maximumFractionDigits: 1 })}`;
}
