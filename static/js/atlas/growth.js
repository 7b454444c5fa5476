// The atlas's figures, its map with the time-lapse, and the table of years.

import { L, makeMap } from "../basemap.js";
import { byId, element } from "../dom.js";
import { area, distance, fill } from "../format.js";
import { colourOf, Land } from "./land.js";

const LAPSE_MS = 10_000;
const SLOWEST_STEP_MS = 400;

const language = document.documentElement.lang;
const [slider, player] = [byId("moment"), byId("lapse")];
const land = new Land();
let [map, steps, totals, frame, isMoved] = [null, [], [], 0, false];

const dateOf = ({ at }) => new Date(at).toLocaleDateString(language, { dateStyle: "medium" });

function showStep(step) {
  const words = `${dateOf(steps[step])} · ${area(totals[step])}`;
  slider.value = step;
  slider.setAttribute("aria-valuetext", words);
  byId("so-far").textContent = words;
  land.showUntil(step);
}

function stopLapse() {
  cancelAnimationFrame(frame);
  player.setAttribute("aria-pressed", "false");
}

function startLapse() {
  const from = slider.value === slider.max ? 0 : Number(slider.value);
  const [began, stepMs] = [performance.now(), Math.min(SLOWEST_STEP_MS, LAPSE_MS / steps.length)];
  const advance = () => {
    const step = Math.min(steps.length - 1, from + Math.floor((performance.now() - began) / stepMs));
    if (step !== Number(slider.value)) showStep(step);
    if (step < steps.length - 1) frame = requestAnimationFrame(advance);
    else stopLapse();
  };
  map.closePopup();
  player.setAttribute("aria-pressed", "true");
  advance();
}

function tellFirst({ latlng }) {
  const step = steps[land.stepAt(latlng.wrap())];
  if (!step) return;
  const words = fill(gettext("First taken on %(date)s"), { date: dateOf(step) });
  const link = step.outing && element("a", { href: `/outings/${step.outing}/` }, gettext("See that outing"));
  L.popup().setLatLng(latlng).setContent(element("div", {}, element("b", {}, words), element("br"), link)).openOn(map);
}

function showMap(growth) {
  const wasAtEnd = slider.value === slider.max;
  let sum = 0;
  steps = growth.steps;
  totals = steps.map(({ gained_m2 }) => (sum += gained_m2));
  land.load(growth);
  if (!map) {
    map = makeMap(byId("map")).on("click", tellFirst).addLayer(land);
    for (const touch of ["pointerdown", "wheel", "keydown"]) byId("map").addEventListener(touch, () => (isMoved = true));
  }
  if (!isMoved) map.fitBounds(land.home(), { animate: false });
  slider.max = steps.length - 1;
  showStep(wasAtEnd ? steps.length - 1 : Number(slider.value));
}

function yearRow({ year, outings, metres, gained_m2 }, _index, years) {
  const swatch = element("span", { className: "swatch" });
  swatch.style.setProperty("--colour", colourOf(year, years));
  const figures = [outings.toLocaleString(language), distance(metres), area(gained_m2)];
  const cells = figures.map((figure) => element("td", { className: "number" }, figure));
  return element("tr", {}, element("th", { scope: "row" }, swatch, ` ${year}`), ...cells);
}

/** `growth` is what the route of that name answers. */
export function showGrowth(growth) {
  const hasLand = growth.steps.length > 0;
  byId("about").hidden = hasLand;
  byId("atlas").hidden = byId("years").hidden = !hasLand;
  if (!hasLand) return;
  byId("area").textContent = area(growth.area_m2);
  byId("largest").textContent = area(growth.largest_m2);
  byId("count").textContent = growth.outings.toLocaleString(language);
  byId("metres").textContent = distance(growth.metres);
  byId("year-rows").replaceChildren(...growth.years.map(yearRow).reverse());
  showMap(growth);
}

player.addEventListener("click", () => (player.getAttribute("aria-pressed") === "true" ? stopLapse() : startLapse()));
slider.addEventListener("input", () => {
  stopLapse();
  showStep(Number(slider.value));
});
