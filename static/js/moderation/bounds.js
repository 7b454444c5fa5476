// A world's bounds and starting place, set on a map in its form.

import { L, makeMap } from "../basemap.js";
import { byId, element } from "../dom.js";
import { Drawing } from "./drawing.js";
import { FIT } from "./styles.js";

const [field, lat, lng] = ["bounds", "start_lat", "start_lng"].map((name) => byId(`id_${name}`));
const box = element("div", { id: "sketch", className: "sketch", role: "application", ariaLabel: gettext("Map") });
const button = (label, onclick) => element("button", { type: "button", className: "button plain", onclick }, label);
const store = () => (field.value = JSON.stringify(drawing.corners ?? null));
const start = () => L.latLng(Number(lat.value) || 0, Number(lng.value) || 0);

field.style.display = "none";
field.after(
  element(
    "div",
    { className: "bounds" },
    button(gettext("Draw corners"), () => drawing.begin("Polygon")),
    button(gettext("Take the view"), () => drawing.takeView()),
    button(gettext("No bounds"), () => (drawing.clear(), store())),
    button(gettext("Start here"), () => startAt(map.getCenter())),
    box,
  ),
);

const map = makeMap(box).setView(start(), 12);
const drawing = new Drawing(map, store);
const icon = L.icon({
  iconUrl: new URL("../../vendor/leaflet/images/marker-icon-2x.png", import.meta.url).href,
  iconSize: [25, 41],
  iconAnchor: [12, 41],
});
const pin = L.marker(start(), { icon, draggable: true, alt: gettext("Where the map opens") }).addTo(map);
pin.on("dragend", () => startAt(pin.getLatLng()));
lat.onchange = lng.onchange = () => map.panTo(pin.setLatLng(start()).getLatLng());

const stored = JSON.parse(field.value || "null");
const corners = stored?.open ?? stored;
if (corners?.length) map.fitBounds(corners, FIT);
if (stored?.open) drawing.resume(corners);
else if (corners) drawing.set(corners);

// The server refuses an open drawing, and sends it back with the rest of the form.
field.form.addEventListener("submit", () => {
  if (drawing.openCorners) field.value = JSON.stringify({ open: drawing.openCorners });
});

function startAt(place) {
  pin.setLatLng(place);
  [lat.value, lng.value] = [place.lat.toFixed(5), place.wrap().lng.toFixed(5)];
}
