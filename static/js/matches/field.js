// A match's field on a map: its edge, the no-go areas and the bases.

import { L } from "../basemap.js";
import { element, icon } from "../dom.js";

const GLOBE = [[-90, -540], [90, -540], [90, 540], [-90, 540]];

export const fitField = (map, match, paddings = {}) => map.fitBounds(match.data.field, { animate: false, padding: [16, 16], ...paddings });

/** A flag in the team's colour, over its name. */
export function baseIcon(team) {
  const pin = element("div", { className: "base" }, icon("flag"), element("span", {}, team.name));
  pin.style.setProperty("--colour", team.colour);
  return L.divIcon({ html: pin, className: "", iconSize: [30, 30] });
}

/** Calls `draw` now, and again whenever what `pick` takes from the match has changed. */
export function whenChanged(match, pick, draw) {
  let drawn;
  const check = () => {
    const wanted = JSON.stringify(pick(match.data));
    if (wanted === drawn) return;
    drawn = wanted;
    draw(match.data);
  };
  match.on("update", check);
  check();
}

export function showField(map, match) {
  const layer = L.layerGroup().addTo(map);
  const renderer = L.svg({ padding: 0.5 });
  const look = (className) => ({ renderer, className, interactive: false });
  whenChanged(match, ({ field, no_go: noGo }) => [field, noGo], ({ field, no_go: noGo }) => {
    layer.clearLayers().addLayer(L.polygon([GLOBE, field], look("beyond"))).addLayer(L.polygon(field, look("boundary")));
    for (const ring of noGo) layer.addLayer(L.polygon(ring, look("no-go")));
  });
}

export const basesOf = ({ teams }) => teams.map(({ name, base }) => [name, base]);

export function showBases(map, match) {
  const layer = L.layerGroup().addTo(map);
  whenChanged(match, basesOf, ({ teams }) => {
    layer.clearLayers();
    for (const team of teams) layer.addLayer(L.marker(team.base, { icon: baseIcon(team), interactive: false, keyboard: false, zIndexOffset: -1000 }));
  });
}
