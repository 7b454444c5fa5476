// The form that makes a match.

import { post, Refusal } from "../api.js";
import { L, makeMap } from "../basemap.js";
import { byId, element, pageData } from "../dom.js";
import { distance, fill } from "../format.js";
import { Locator } from "../play/locator.js";
import { Corners } from "./corners.js";
import { onPress, onSubmit } from "./forms.js";

const TEAM_NAMES = [
  gettext("Foxes"), gettext("Owls"), gettext("Bears"), gettext("Hares"), gettext("Wolves"), gettext("Otters"),
  gettext("Tigers"), gettext("Cranes"), gettext("Badgers"), gettext("Falcons"), gettext("Lynxes"), gettext("Dolphins"),
];

const config = pageData("config");
const map = makeMap("map", { zoomSnap: 0.25 }).setView(config.start, 16);
const circle = L.circle(config.start, { radius: 1, className: "chosen", interactive: false }).addTo(map);
const corners = new Corners(map, () => {});
const size = byId("size");
const inputs = TEAM_NAMES.map((value, index) =>
  element("input", { value, required: true, maxLength: 40, ariaLabel: fill(gettext("Name of team %(number)s"), { number: index + 1 }) }),
);

function showTeams() {
  if (byId("team-count").checkValidity()) byId("team-names").replaceChildren(...inputs.slice(0, byId("team-count").valueAsNumber));
}

/** Each step of the slider widens the field by the same share, so that a playground is as easy to set as a town. */
function resize() {
  const [least, most] = [Number(size.dataset.least), Number(size.dataset.most)];
  const width = Number((least * (most / least) ** (size.value / size.max)).toPrecision(2));
  circle.setRadius(width / 2);
  byId("size-text").textContent = size.ariaValueText = distance(width);
  map.setZoom(map.getBoundsZoom(map.getCenter().toBounds(width * 1.25)), { animate: false });
}

function drawCorners(drawn) {
  for (const id of ["round-help", "size-row"]) byId(id).hidden = drawn;
  for (const id of ["drawn-help", "round"]) byId(id).hidden = !drawn;
  if (drawn) {
    circle.remove();
    corners.begin("Polygon");
  } else {
    corners.clear();
    circle.addTo(map);
  }
  map.getContainer().focus();
}

function field() {
  const { lat, lng } = map.getCenter().wrap();
  if (map.hasLayer(circle)) return { lat, lng, radius_m: circle.getRadius() };
  if (!corners.ring) throw new Refusal(400, "bad_field", gettext("An area needs at least three corners."));
  return { field: corners.ring };
}

/** Resolves to the device's position, however rough, or to a sentence on why there is none. */
async function whereAmI() {
  const locator = new Locator(null);
  const fix = await locator.current();
  const problem = locator.problem?.text;
  locator.stop();
  return { fix, problem };
}

map.on("move", () => circle.setLatLng(map.getCenter()));
size.oninput = resize;
byId("team-count").oninput = showTeams;
byId("draw").onclick = () => drawCorners(true);
byId("round").onclick = () => drawCorners(false);
onPress("locate", async () => {
  const { fix, problem } = await whereAmI();
  if (!fix) throw new Refusal(0, "no_position", problem);
  map.panTo(fix, { animate: false });
});
onSubmit(byId("new-match"), async ({ game }) => {
  const teams = [...byId("team-names").children].map(({ value }) => value);
  const made = await post("/api/v1/matches", { name: byId("name").value, game, teams, minutes: byId("minutes").valueAsNumber, ...field() });
  location.assign(`/matches/${made.world}`);
});
showTeams();
resize();

if (config.locate) {
  let moved = false;
  map.once("dragstart keydown click", () => (moved = true));
  const { fix } = await whereAmI();
  if (fix && !moved) map.panTo(fix, { animate: false });
}
