// The privacy page's map: the player's quiet zones, and the place chosen for a new one.

import { L, makeMap } from "../basemap.js";
import { byId, pageData } from "../dom.js";

const { zones, start } = pageData("drawing");
const map = makeMap("map", { worldCopyJump: true }).setView(start, 13);
const show = (bounds) => map.fitBounds(bounds, { padding: [24, 24], animate: false });

const circles = zones.map((zone) => L.circle(zone, { radius: zone.radius_m, className: "quiet-zone", interactive: false }).addTo(map));
if (circles.length) show(circles.at(-1).getBounds());
for (const button of document.querySelectorAll("[data-zone]")) {
  button.onclick = () => show(circles[button.dataset.zone].getBounds());
}

function setUpChoice({ lat, lng, radius_m: radius }) {
  const preview = L.featureGroup().addTo(map);

  // The server shifts the zone by up to half its radius: it covers the inner circle, and stays in the outer.
  function draw() {
    preview.clearLayers();
    if (![lat, lng, radius].every((field) => field.validity.valid)) return;
    for (const [share, className] of [[1.5, "chosen reach"], [0.5, "chosen"]]) {
      L.circle([lat.valueAsNumber, lng.valueAsNumber], { radius: radius.valueAsNumber * share, className, interactive: false }).addTo(preview);
    }
  }

  function choose(place) {
    [lat.value, lng.value] = [place.lat.toFixed(5), place.lng.toFixed(5)];
    byId("no-position").hidden = true;
    draw();
  }

  const showChoice = () => preview.getLayers().length && show(preview.getBounds());
  for (const field of [lat, lng, radius]) Object.assign(field, { oninput: draw, onchange: showChoice });
  map.on("click", ({ latlng }) => choose(latlng.wrap()));
  map.on("locationfound", ({ latlng }) => {
    choose(latlng);
    showChoice();
  });
  map.on("locationerror", () => (byId("no-position").hidden = false));
  byId("here").onclick = () => map.locate({ enableHighAccuracy: true, timeout: 20_000 });
  draw();
  showChoice();
}

if (byId("new-zone")) setUpChoice(byId("new-zone").elements);
