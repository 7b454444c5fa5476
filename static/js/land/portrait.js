// A side's land on a small, still map: on Home and on profiles.

import { L, makeMap } from "../basemap.js";
import { byId, pageData } from "../dom.js";

const { land, colour, url } = pageData("land");
const still = { zoomControl: false, dragging: false, scrollWheelZoom: false, doubleClickZoom: false, touchZoom: false, boxZoom: false, keyboard: false };
const map = makeMap("portrait", { zoomSnap: 0.1, ...still });
const shape = L.geoJSON(land, { style: { className: "held" }, interactive: false });
byId("portrait").style.setProperty("--own", colour);
map.fitBounds(shape.getBounds(), { padding: [20, 20], maxZoom: 16 });
shape.addTo(map);
map.on("click", () => location.assign(url));
