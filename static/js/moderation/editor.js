// The moderators' map editor: choose a tool, draw, read the preview, give a reason.

import { get, post } from "../api.js";
import { L, makeMap } from "../basemap.js";
import { byId, element, pageData } from "../dom.js";
import { followAddress } from "../play/address.js";
import { Drawing } from "./drawing.js";
import { watchWorld } from "./live.js";
import { Overlay } from "./overlay.js";
import { chip, editLine, historyLine, note, orElse, outcome } from "./parts.js";
import { Picker } from "./picker.js";
import { near } from "./styles.js";

const LOG_REFRESH_MS = 15_000;
const QUEUE_REFRESH_MS = 2_000;

const config = pageData("config");
const map = makeMap("map", { worldCopyJump: true, fadeAnimation: false });
followAddress({ map, world: config.world }, { zoom: 16 });
L.control.scale({ imperial: false }).addTo(map);
const areas = await watchWorld(map, config.world);

const nearby = () => {
  const keys = new Set([...areas.items().values()].map((item) => item.side).filter((key) => areas.sides.has(key)));
  return [...keys].map((key) => ({ key, ...areas.sides.get(key) })).sort((a, b) => a.name.localeCompare(b.name));
};
const drawing = new Drawing(map, preview);
const overlay = new Overlay(map);
const to = new Picker(byId("to"), { url: config.sides, nearby, changed: preview });
const player = new Picker(byId("player"), {
  url: config.sides,
  query: { players: true },
  nearby: () => nearby().filter(({ key }) => key.startsWith("player:")),
  changed: preview,
});
const buttons = [...byId("tools").children];

/** The tool in hand: its `action`, with the `target` of an undo or a removal, or the `piece` being reshaped. */
let tool;
/** Counts what was asked of the server, so that a late answer to an older question is dropped. */
let asked = 0;

const serves = (node) => node.closest("[data-for]").dataset.for.split(" ").includes(tool.action);

function take(action, { target, heading, advice } = {}) {
  tool = { action, target };
  const button = buttons.find(({ value }) => value === action);
  for (const other of buttons) other.ariaPressed = other === button;
  for (const part of document.querySelectorAll("[data-for]")) part.hidden = !serves(part);
  byId("heading").textContent = heading ?? button.textContent;
  byId("advice").textContent = advice ?? button.dataset.advice;
  byId("reason").value = byId("only").value = "";
  map.getContainer().classList.toggle("pointing", action === "inspect");
  // An area stays when the moderator only changes their mind about what to do with it.
  if (!serves(byId("polygon"))) drawing.clear();
  else if (!drawing.corners) drawing.begin("Polygon");
  offerSides();
  preview();
  byId("work").scrollIntoView({ block: "nearest" });
}

function undo(target) {
  const heading = interpolate(gettext("Undo edit %(id)s: %(title)s"), target, true);
  take("undo", { target, heading, advice: gettext("Only what is unchanged since is restored. What is skipped has a dotted yellow edge.") });
}

const unprotect = (target) => take("unprotect", { target, heading: gettext("Remove a zone"), advice: target.reason });

/** What the server needs to know, or null while something is missing. */
function proposal() {
  const { action, target, piece } = tool;
  if (target) return { action, target: target.id };
  if (action === "roll_back") return player.chosen && { action, player: player.chosen.key.split(":")[1], days: byId("days").value };
  if (!drawing.corners || (action === "give" && !to.chosen)) return null;
  return { action, piece, outline: drawing.corners, to: action === "give" ? to.chosen.key : undefined, only: byId("only").value || undefined };
}

function report(...parts) {
  byId("result").ariaBusy = false;
  byId("result").replaceChildren(...parts.filter(Boolean));
}

/** Resolves to the answer, or to null if the call failed or a newer one was made. */
async function ask(call) {
  const turn = ++asked;
  byId("result").ariaBusy = byId("apply").disabled = true;
  const answer = await call.catch((refusal) => {
    if (turn === asked) report(note(refusal.message, "error"));
  });
  if (turn !== asked) return null;
  byId("apply").disabled = false;
  return answer;
}

async function preview() {
  const body = proposal();
  const answer = await ask(body ? post("preview", body) : Promise.resolve({}));
  if (answer === null) return;
  byId("confirm").hidden = !answer?.summary || Boolean(answer.refusal);
  const outline = tool.target?.outline;
  overlay.show({ layers: answer?.layers, outline, place: !outline && !answer?.layers?.length && answer?.place });
  if (!answer) return;
  if (!drawing.corners) overlay.bringIntoView();
  const shown = answer.summary ? [element("h3", {}, gettext("Preview")), ...outcome(answer.summary)] : [];
  report(...shown, answer.refusal && note(answer.refusal, "warning"));
  if (body) byId(byId("confirm").hidden ? "result" : "confirm").scrollIntoView({ block: "nearest" });
}

async function apply(event) {
  event.preventDefault();
  const edit = await ask(post("apply", { ...proposal(), reason: byId("reason").value }));
  showLog();
  if (!edit) return;
  take("inspect");
  asked++;
  overlay.show();
  byId("confirm").hidden = true;
  const words = edit.summary ? gettext("Edit %(id)s is on the map.") : gettext("Edit %(id)s is queued, and will be played shortly.");
  report(note(interpolate(words, edit, true), "success"), ...(edit.summary ? outcome(edit.summary) : []));
}

async function tap({ latlng }) {
  if (tool.action !== "inspect" && (tool.action !== "reshape" || drawing.corners)) return;
  const { lat, lng } = latlng.wrap();
  const found = await ask(get("place", { lat, lng }));
  if (!found) return;
  if (tool.action === "reshape") {
    const [handle] = found.handles;
    tool.piece = handle?.piece;
    if (handle) drawing.set(near(latlng.lng, handle.outline), { fixed: true });
    return report(!handle && note(gettext("There is no triangle there."), "warning"));
  }
  overlay.show({ place: [lat, lng] });
  const lines = [...found.zones.map(zoneLine), ...found.history.map(historyLine)];
  report(element("ul", { className: "records" }, ...orElse(lines, gettext("Nobody has ever held this place."))));
}

const zoneLine = (zone) => editLine(zone, chip(() => unprotect(zone), gettext("Remove")));

let shownLog;
let logTimer;
async function showLog() {
  const log = document.hidden && shownLog ? null : await get("log").catch(() => null);
  clearTimeout(logTimer);
  logTimer = setTimeout(showLog, log?.edits.some((edit) => edit.queued) ? QUEUE_REFRESH_MS : LOG_REFRESH_MS);
  if (!log || shownLog === JSON.stringify(log)) return;
  shownLog = JSON.stringify(log);
  const edits = log.edits.map((edit) => editLine(edit, edit.stands && chip(() => undo(edit), gettext("Undo"))));
  byId("edits").replaceChildren(...orElse(edits, gettext("No edits yet.")));
  byId("zones").replaceChildren(...orElse(log.zones.map(zoneLine), gettext("No zones yet.")));
}

let shownSides;
function offerSides() {
  const sides = nearby();
  if (shownSides === JSON.stringify(sides)) return;
  shownSides = JSON.stringify(sides);
  const only = byId("only");
  for (const option of [...only.options].slice(1)) if (!option.selected) option.remove();
  only.append(...sides.filter(({ key }) => key !== only.value).map(({ key, name }) => new Option(name, key)));
  for (const picker of [to, player]) picker.offer();
}

function redraw(shape) {
  drawing.begin(shape);
  preview();
}

function choose(action) {
  if (tool?.action === "reshape") drawing.clear();
  take(action);
}

for (const button of buttons) Object.assign(button, { disabled: false, onclick: () => choose(button.value) });
byId("polygon").onclick = () => redraw("Polygon");
byId("rectangle").onclick = () => redraw("Rectangle");
byId("view").onclick = () => drawing.takeView();
byId("only").onchange = byId("days").oninput = preview;
byId("cancel").onclick = () => take("inspect");
Object.assign(byId("work"), { hidden: false, onsubmit: apply });
map.on("click", tap);
map.on("keypress", ({ originalEvent }) => originalEvent.key === "Enter" && tap({ latlng: map.getCenter() }));
addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.form && take("inspect"));
setInterval(offerSides, 500);

showLog();
if (config.undo) undo(config.undo);
else take(config.player ? "roll_back" : "inspect");
if (config.player) player.choose(config.player);
