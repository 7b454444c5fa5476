// Laying out the field before the start: moving bases, and drawing no-go areas.

import { Refusal } from "../api.js";
import { L } from "../basemap.js";
import { byId, element, icon } from "../dom.js";
import { fill } from "../format.js";
import { Corners } from "./corners.js";
import { baseIcon, basesOf, whenChanged } from "./field.js";
import { attempt, onPress } from "./forms.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const STRIDE_PX = 8;
const KEYS_REST_MS = 500;

export function layOut(map, match) {
  for (const { id } of match.data.teams) movableBase(map, match, id);
  noGoAreas(map, match);
}

function movableBase(map, match, id) {
  const team = () => match.team(id);
  const marker = L.marker(team().base, { icon: baseIcon(team()), draggable: true }).addTo(map);
  let timer;

  async function save() {
    const { lat, lng } = marker.getLatLng();
    await attempt(() => match.act("PATCH", `/teams/${id}`, { base: { lat, lng } }));
    // Back again if it was refused, and else to the spot that the server chose.
    marker.setLatLng(team().base);
  }

  marker.on("dragend", save);
  marker.on("keydown", ({ originalEvent: event }) => {
    if (!ARROWS[event.key] || !marker.dragging.enabled()) return;
    L.DomEvent.stop(event);
    marker.setLatLng(map.unproject(map.project(marker.getLatLng()).add(L.point(ARROWS[event.key]).multiplyBy(STRIDE_PX))));
    clearTimeout(timer);
    timer = setTimeout(save, KEYS_REST_MS);
  });
  whenChanged(match, () => basesOf({ teams: [team()] }), () => {
    marker.setLatLng(team().base).getElement().querySelector("span").textContent = team().name;
  });
  match.on("phase", (phase) => (phase === "lobby" || phase === "countdown" ? marker.dragging.enable() : marker.dragging.disable()));
}

function noGoAreas(map, match) {
  const corners = new Corners(map, () => attempt(add));
  const numbers = L.layerGroup().addTo(map);
  const save = (rings) => match.act("PATCH", "", { no_go: rings });

  function setDrawing(drawing) {
    byId("draw").hidden = drawing;
    for (const id of ["draw-done", "draw-cancel", "drawn-help"]) byId(id).hidden = !drawing;
    if (drawing) corners.begin("Polygon");
    else corners.clear();
  }

  async function add() {
    if (!corners.ring) throw new Refusal(400, "invalid", gettext("An area needs at least three corners."));
    await save([...match.data.no_go, corners.ring]);
    setDrawing(false);
    byId("draw").focus();
  }

  byId("draw").onclick = () => {
    setDrawing(true);
    map.getContainer().focus();
  };
  byId("draw-cancel").onclick = () => {
    setDrawing(false);
    byId("draw").focus();
  };
  onPress("draw-done", add);
  match.on("phase", (phase) => phase === "running" && setDrawing(false));

  whenChanged(match, (data) => data.no_go, ({ no_go: rings }) => {
    numbers.clearLayers();
    const buttons = rings.map((ring, index) => {
      const number = String(index + 1);
      const label = L.divIcon({ html: element("span", { className: "badge" }, number), className: "", iconSize: [28, 22] });
      numbers.addLayer(L.marker(L.latLngBounds(ring).getCenter(), { icon: label, interactive: false, keyboard: false }));
      const onclick = () => attempt(() => save(rings.filter((other) => other !== ring))).then(() => byId("draw").focus());
      return element("button", { className: "quiet small", onclick }, icon("bin"), fill(gettext("Remove area %(number)s"), { number }));
    });
    byId("no-go").replaceChildren(...buttons);
  });
}
