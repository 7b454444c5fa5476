// The final map, which a slider winds back to any moment of the match.

import { L } from "../basemap.js";
import { byId, element } from "../dom.js";
import { edgeColour, patternImage } from "../play/colours.js";
import { landAt, teamsAt } from "./frames.js";
import { listScores } from "./scores.js";
import { digits } from "./timing.js";

const WHOLE_MS = 15_000;
const LONGEST_FRAME_MS = 300;

/** The team's colour under its pattern, as a canvas's fill. */
export function fillOf(team) {
  const pattern = patternImage(team.side, 1);
  const context = element("canvas", { width: pattern.width, height: pattern.height }).getContext("2d");
  context.fillStyle = team.colour;
  context.fillRect(0, 0, pattern.width, pattern.height);
  context.drawImage(pattern, 0, 0);
  return context.createPattern(context.canvas, "repeat");
}

export class Timelapse {
  /** As the server gave it, or null. */
  film = null;
  #match;
  #layers;
  #slider = byId("moment");
  #timer = null;

  constructor(map, match) {
    this.#match = match;
    const plain = { renderer: L.canvas(), interactive: false, smoothFactor: 0 };
    const { teams } = match.data;
    const lands = teams.map((team) => L.polygon([], { ...plain, stroke: false, fillColor: fillOf(team), fillOpacity: 0.75, fillRule: "nonzero" }).addTo(map));
    const ways = teams.map((team) => L.polyline([], { ...plain, color: edgeColour(team.colour), weight: 4 }).addTo(map));
    this.#layers = teams.map(({ id }, index) => ({ id, land: lands[index], ways: ways[index] }));
    this.#slider.oninput = () => {
      this.#stop();
      this.#show(this.#slider.valueAsNumber);
    };
    byId("replay").onclick = () => (this.#timer ? this.#stop() : this.#play());
  }

  get #last() {
    return this.film.frames.length - 1;
  }

  load(film) {
    const atEnd = this.#slider.value === this.#slider.max;
    this.film = film;
    this.#slider.max = this.#last;
    byId("replay").disabled = false;
    this.#show(atEnd ? this.#last : this.#slider.valueAsNumber);
  }

  #play() {
    if (this.#slider.valueAsNumber === this.#last) this.#show(0);
    const step = () => (this.#slider.valueAsNumber < this.#last ? this.#show(this.#slider.valueAsNumber + 1) : this.#stop());
    this.#timer = setInterval(step, Math.min(WHOLE_MS / this.film.frames.length, LONGEST_FRAME_MS));
    byId("replay").textContent = gettext("Pause");
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = null;
    byId("replay").textContent = gettext("Replay");
  }

  #show(index) {
    const { teams, me } = this.#match.data;
    const frame = this.film.frames[index];
    const held = landAt(this.film, index);
    const over = index === this.#last;
    for (const { id, land, ways } of this.#layers) {
      land.setLatLngs((held.get(id) ?? []).map((ring) => [ring]));
      ways.setLatLngs(over ? [] : frame.trails.filter(({ team }) => team === id).map(({ line }) => line));
    }
    listScores(byId("scores"), over ? teams : teamsAt(teams, frame), { own: me?.team });
    this.#slider.value = index;
    byId("moment-text").textContent = this.#slider.ariaValueText = digits(frame.t);
  }
}
