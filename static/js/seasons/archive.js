// A past season's map. It asks for the land in view, and a name in the standings leads to that side's land.

import { get } from "../api.js";
import { L, makeMap } from "../basemap.js";
import { byId, element, pageData } from "../dom.js";
import { dress, patternImage } from "../play/colours.js";

const box = byId("map");
const boxes = pageData("boxes");
const map = makeMap(box, { preferCanvas: true });
// Land is opaque within a pane that is not, so that no seam shows between its pieces.
map.getPane("overlayPane").style.opacity = 0.65;

const fills = new Map();

/** The side's pattern over its colour, as on the live map. */
function fillOf({ side, colour }) {
  if (!fills.has(side)) {
    const strokes = patternImage(side, 2);
    const context = element("canvas", { width: strokes.width, height: strokes.height }).getContext("2d");
    context.fillStyle = colour;
    context.fillRect(0, 0, strokes.width, strokes.height);
    context.drawImage(strokes, 0, 0);
    const fill = context.createPattern(context.canvas, "repeat");
    fill.setTransform(new DOMMatrix().scale(1 / 2));
    fills.set(side, fill);
  }
  return fills.get(side);
}

const land = L.geoJSON(null, {
  style: ({ properties }) => ({ color: properties.colour, fillColor: fillOf(properties), weight: 1.5, fillOpacity: 1, fillRule: "nonzero" }),
  coordsToLatLng: ([lng, lat]) => L.latLng(lat, lng + 360 * Math.round((map.getCenter().lng - lng) / 360)),
});
land.bindPopup(({ feature }) => element("b", { textContent: feature.properties.name })).addTo(map);

let asked = 0;

async function showLand() {
  const view = map.getBounds().pad(0.2);
  const [south, north] = [Math.max(-90, view.getSouth()), Math.min(90, view.getNorth())];
  const turn = ++asked;
  box.ariaBusy = true;
  const answer = await get(box.dataset.land, { south, north, west: view.getWest(), east: view.getEast() }).catch((fault) => fault);
  if (turn !== asked) return;
  Object.assign(byId("fault"), { hidden: !(answer instanceof Error), textContent: answer.message ?? "" });
  if (answer.features) land.clearLayers().addData(answer);
  box.ariaBusy = false;
}

function showSide(link) {
  const [south, west, north, east] = boxes[link.dataset.side];
  map.fitBounds([[south, west], [north, east]], { padding: [32, 32], maxZoom: 15 });
}

map.on("moveend", showLand);
const links = document.querySelectorAll("a[data-side]");
for (const link of links) {
  link.addEventListener("click", () => showSide(link));
  const swatch = element("span", { className: "swatch" });
  link.previousElementSibling.replaceWith(dress(swatch, link.dataset.side, link.dataset.colour));
}
showSide(links[0]);
