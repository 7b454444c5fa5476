// An upload's page: its progress while it is played, then its route over the side's land.

import { get } from "../api.js";
import { L, makeMap } from "../basemap.js";
import { byId, pageData } from "../dom.js";

const POLL_MS = 700;

async function follow(bar) {
  const upload = await get(bar.dataset.url).catch((fault) => fault);
  if (["done", "refused"].includes(upload.state) || upload.status === 404) return location.reload();
  if (upload.progress) bar.value = upload.progress;
  setTimeout(follow, POLL_MS, bar);
}

async function draw(box) {
  const { route, photos, colour, land } = pageData("drawing");
  const map = makeMap(box, { zoomSnap: 0.25 });
  map.fitBounds(route.flatMap((line) => line.points), { padding: [24, 24], maxZoom: 17 });
  for (const { points, played } of route) {
    const className = played ? "route" : "route unplayed";
    L.polyline(points, { className }).addTo(map);
    if (photos) L.circleMarker(points.at(-1), { className: `${className} photo`, radius: 5 }).addTo(map);
  }
  L.circleMarker(route[0].points[0], { className: "route start", radius: 6 }).addTo(map);
  const shapes = land && (await get(box.dataset.land).catch(() => null));
  if (!shapes) return;
  const middle = map.getCenter().lng;
  const coordsToLatLng = ([lng, lat]) => L.latLng(lat, lng + 360 * Math.round((middle - lng) / 360));
  const style = { color: colour, weight: 1, fillOpacity: 0.35, className: "land" };
  L.geoJSON(shapes, { style, coordsToLatLng, interactive: false }).addTo(map).bringToBack();
}

if (byId("progress")) follow(byId("progress"));
if (byId("map")) draw(byId("map"));
