// The admin's map of shards: every block in its shard's colour, and a label where each has its work.

import { L, makeMap } from "../basemap.js";
import { byId, element, pageData } from "../dom.js";

const REFRESH_MS = 3000;
// A block narrower than this many pixels has no room for its shard's number.
const NUMBERED = 40;

const tint = (shard) => `oklch(${shard % 2 ? 0.62 : 0.78} 0.15 ${(shard * 137.5) % 360})`;

let drawing = pageData("drawing");

const Blocks = L.GridLayer.extend({
  createTile({ x, y, z }) {
    const size = this.getTileSize().x;
    const tile = element("canvas", { width: size, height: size });
    const pen = Object.assign(tile.getContext("2d"), { font: "12px sans-serif", textBaseline: "top" });
    const { columns } = drawing;
    const [plan, degrees, width] = [atob(drawing.plan), 360 / columns, (size * 2 ** z) / columns];
    const topOf = (row) => Math.round(map.project([row * degrees - 90, 0], z).y) - y * size;
    const leftOf = (column) => Math.round(column * width) - x * size;
    for (let row = 0; row < columns / 2; row++) {
      const [top, bottom] = [topOf(row + 1), topOf(row)];
      if (bottom <= 0 || top >= size) continue;
      for (let column = Math.floor((x * size) / width); leftOf(column) < size; column++) {
        const [shard, left] = [plan.charCodeAt(row * columns + column), leftOf(column)];
        pen.fillStyle = tint(shard);
        pen.fillRect(left, top, leftOf(column + 1) - left, bottom - top);
        pen.fillStyle = "black";
        if (width >= NUMBERED) pen.fillText(shard, left + 4, top + 4);
      }
    }
    return tile;
  },
});

const map = makeMap(byId("map"), { minZoom: 1, maxZoom: 10 });
const places = Object.values(drawing.places);
if (places.length) map.fitBounds(places, { padding: [80, 60], maxZoom: 6 });
else map.setView([30, 0], 2);
const blocks = new Blocks({ opacity: 0.45, zIndex: 2 }).addTo(map);
const labels = L.layerGroup().addTo(map);

function label() {
  labels.clearLayers();
  // Those that are behind come last, and so lie on top.
  for (const row of [...byId("rows").rows].sort((a, b) => a.className.length - b.className.length)) {
    const { shard, label } = row.dataset;
    row.querySelector(".tint").style.background = tint(shard);
    if (!drawing.places[shard]) continue;
    const content = element("span", { className: row.className }, label);
    labels.addLayer(L.tooltip(drawing.places[shard], { content, permanent: true, direction: "center" }));
  }
}

async function refresh() {
  const html = await fetch(location.href).then((response) => response.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  const rows = page.getElementById("rows");
  byId("stale").hidden = Boolean(rows);
  if (rows) {
    const { plan } = drawing;
    drawing = JSON.parse(page.getElementById("drawing").textContent);
    byId("rows").replaceWith(rows);
    if (drawing.plan !== plan) blocks.redraw();
    label();
  }
  setTimeout(refresh, REFRESH_MS);
}

label();
setTimeout(refresh, REFRESH_MS);
