// What stands on the map besides land: the player, clanmates, targets, and the flash of a capture or cut.

import { L } from "../basemap.js";
import { byId, element, icon } from "../dom.js";
import { distance } from "../format.js";
import { clearPaddings } from "./view.js";

const MATE_SHOWN_MS = 120_000;
const FLASH_MS = 2200;
// A link to a place, as in the news, is a wish to look there. After a reload the address holds only the last view.
const SENT_TO_A_PLACE = Boolean(location.hash) && performance.getEntriesByType("navigation")[0]?.type === "navigate";

/** The place in the copy of the world that the map is looking at, which matters at the antimeridian. */
export function nearView(map, { lat, lng }) {
  return L.latLng(lat, lng + 360 * Math.round((map.getCenter().lng - lng) / 360));
}

/** An element pinned to a place, styled by `.pin.<look>` in pins.css. Touches pass through it. */
export class Pin {
  #map;
  #marker;
  #place = null;
  #redraw = () => this.#marker.setLatLng(nearView(this.#map, this.#place));

  constructor(map, look, ...children) {
    this.#map = map;
    this.element = element("div", { className: `pin ${look}` }, ...children);
    const divIcon = L.divIcon({ html: this.element, className: "", iconSize: [0, 0] });
    this.#marker = L.marker([0, 0], { icon: divIcon, interactive: false, keyboard: false });
  }

  /** Null takes it off the map. */
  moveTo(place) {
    this.#place = place;
    this.#map.off("moveend", this.#redraw);
    if (place) this.#redraw().addTo(this.#map.on("moveend", this.#redraw));
    else this.#marker.remove();
    return this;
  }
}

/** An arrow beside the player and a dotted line, pointing to a place. */
export class Guide {
  #shell;
  #line = L.polyline([], { className: "guide", interactive: false });
  #label = element("span");
  #arrow;
  #target;

  constructor(shell) {
    this.#shell = shell;
    this.#arrow = new Pin(shell.map, "bearing", icon("arrow"));
    this.#target = new Pin(shell.map, "target", this.#label);
  }

  /** Null hides it. Call it again when the player has moved. */
  pointTo(place) {
    const { map, position } = this.#shell;
    const shown = place && position;
    this.#target.moveTo(shown ? place : null);
    this.#arrow.moveTo(shown ? position : null);
    if (!shown) return void this.#line.remove();
    const ends = [nearView(map, position), nearView(map, place)];
    const { x, y } = map.project(ends[1]).subtract(map.project(ends[0]));
    this.#arrow.element.style.rotate = `${Math.atan2(x, -y)}rad`;
    this.#label.textContent = distance(ends[0].distanceTo(ends[1]));
    this.#line.setLatLngs(ends).addTo(map);
  }
}

/** The player's dot and its accuracy. The map keeps the dot in sight until the player looks elsewhere. */
export function showSelf(shell, game) {
  const { map, locator } = shell;
  const dot = new Pin(map, "self");
  const halo = L.circle([0, 0], { radius: 0, className: "accuracy", interactive: false });
  let following = null; // Until the player has said.
  let shown = shell.position;

  shell.on("update", () => {
    const { position, me } = shell;
    if (me) map.getContainer().style.setProperty("--own", me.colour);
    dot.moveTo(position);
    if (locator.fix) halo.setLatLng(nearView(map, position)).setRadius(position.accuracy).addTo(map);
    else halo.remove();
    const moved = position && !(shown && L.latLng(shown).equals(position));
    if (moved && (following ?? (shell.atDesk || !SENT_TO_A_PLACE))) keepInSight(nearView(map, position));
    shown = position;
  });

  function keepInSight(place) {
    const [paddingTopLeft, paddingBottomRight] = clearPaddings(map, 0.18);
    if (!map.getBounds().contains(place)) map.setView(place, Math.max(map.getZoom(), game.zoom));
    else map.panInside(place, { paddingTopLeft, paddingBottomRight });
  }

  map.on("dragstart wander", () => (following = false));
  map.on("follow", () => (following = true));
  byId("locate").onclick = async () => {
    const place = shell.atDesk ? (shell.position ?? shell.world.start) : (locator.fix ?? (await shell.locate()));
    if (place) map.fire("follow").setView(nearView(map, place), Math.max(map.getZoom(), game.zoom));
  };
}

export function showMates({ map, link }) {
  const mates = new Map();
  link.on("mate", ({ player, name, lat, lng }) => {
    const mate = mates.get(player) ?? { pin: new Pin(map, "mate", element("span", {}, name)) };
    mates.set(player, mate);
    mate.pin.moveTo({ lat, lng });
    clearTimeout(mate.timer);
    mate.timer = setTimeout(() => mate.pin.moveTo(null), MATE_SHOWN_MS);
  });
}

export function showFlashes({ map, areas }) {
  areas.on("flash", ({ kind, side, lat, lng, cells }) => {
    const label = kind === "cut" ? icon("cut") : cells ? `+${cells.toLocaleString(document.documentElement.lang)}` : icon("flag");
    const pin = new Pin(map, `flash ${kind}`, element("span", {}, label)).moveTo({ lat, lng });
    pin.element.style.setProperty("--colour", areas.sides.get(side)?.colour ?? "");
    setTimeout(() => pin.moveTo(null), FLASH_MS);
  });
}
