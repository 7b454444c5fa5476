// The outing under way, for the eye: its line on the map, and its distance, time and pace.

import { L } from "../basemap.js";
import { byId, setText } from "../dom.js";
import { fill, inMiles, unitMetres } from "../format.js";
import { nearView, Pin } from "./markers.js";

/** "4:07", or "1:04:07" */
function stopwatch(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(whole < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

export function showOuting(shell) {
  const { map, walk } = shell;
  const strokes = ["walked casing", "walked"].map((className) => L.polyline([], { className, interactive: false }));
  const start = new Pin(map, "start");
  let drawn = null;

  function draw(track) {
    const lines = track?.lines.map((line) => line.map(([lat, lng]) => nearView(map, { lat, lng })));
    for (const stroke of strokes) lines ? stroke.setLatLngs(lines).addTo(map) : stroke.remove();
    start.moveTo(track?.start ?? null);
  }

  function write({ metres, startedAt, pace }) {
    const figures = {
      distance: (metres / unitMetres()).toLocaleString(document.documentElement.lang, { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
      time: walk.active ? stopwatch((Date.now() - startedAt) / 1000) : byId("outing-time").textContent,
      pace: pace ? stopwatch((pace * unitMetres()) / 1000) : "–",
    };
    for (const name in figures) setText(byId(`outing-${name}`), figures[name]);
    setText(byId("pocket-figures"), fill(inMiles() ? gettext("%(distance)s mi in %(time)s") : gettext("%(distance)s km in %(time)s"), figures));
  }

  shell.on("update", () => {
    // An outing that was finished out of reach stays in sight until the server has it.
    const track = walk.active || (walk.outbox.ending && walk.track.end) ? walk.track : null;
    byId("figures").hidden = !track;
    if (track) write(track);
    const state = track && `${track.time} ${Math.round((map.getCenter().lng - (track.end?.lng ?? 0)) / 360)}`;
    if (state !== drawn) draw(track);
    drawn = state;
  });
  setInterval(() => walk.active && write(walk.track), 250);
}
