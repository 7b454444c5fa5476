// The privacy page's doorsteps: their map, and the switch of each.

import { L, makeMap } from "../basemap.js";
import { pageData } from "../dom.js";
import { doorstepCircle, setPrivate } from "./doorsteps.js";

const doorsteps = pageData("doorsteps");
const map = makeMap("doorstep-map", { worldCopyJump: true });
const boundsOf = (doorstep) => L.latLng(doorstep).toBounds(2 * doorstep.radius_m);
const show = (bounds) => map.fitBounds(bounds, { padding: [24, 24], animate: false });

show(doorsteps.map(boundsOf).reduce((all, one) => all.extend(one)));
const circles = doorsteps.map((doorstep, index) => doorstepCircle(doorstep, index + 1).addTo(map));

for (const button of document.querySelectorAll("[data-shows]")) {
  button.onclick = () => {
    show(boundsOf(doorsteps[button.dataset.shows]));
    map.getContainer().scrollIntoView({ block: "nearest" });
  };
}

document.querySelectorAll("[data-doorstep]").forEach((toggle, index) => {
  toggle.onchange = async () => {
    if (!(await setPrivate(toggle, toggle.checked))) toggle.checked = !toggle.checked;
    circles[index].getElement().classList.toggle("public", !toggle.checked);
    toggle.focus();
  };
});
