// Tells the player what happened to them and their side, also while the page was closed or cut off.

import { get } from "../api.js";
import { ago } from "../format.js";
import { showWarnings } from "../seasons/warnings.js";
import { nearView } from "./markers.js";
import { say } from "./notices.js";
import { inSight } from "./view.js";

const FRESH_MS = 120_000;
// A browser that is new to the player must not tell them their whole history.
const FIRST_LOOK_MS = 86_400_000;

const LOOKS = {
  founded: { tone: "success", symbol: "flag" },
  captured: { tone: "success", symbol: "flag" },
  cut_rival: { tone: "success", symbol: "cut" },
  left_open: { tone: "warning" },
  trail_cut: { tone: "error", symbol: "cut" },
  draft_cut: { tone: "error", symbol: "cut", topic: "draft_cut" },
  land_lost: { tone: "error" },
  faded: { tone: "error" },
};

export function showNews(shell) {
  const { map, link } = shell;
  const key = shell.storageKey("seen");
  let seen = Number(localStorage.getItem(key));

  function show(event) {
    const look = LOOKS[event.kind] ?? { symbol: "bell" };
    const place = event.lat == null ? null : nearView(map, event);
    const elsewhere = place && !inSight(map, place);
    const run = () => map.fire("wander").setView(place);
    const late = Date.now() - new Date(event.time) > FRESH_MS;
    // Bots strike all the time, and their news must not bury the map.
    const passing = shell.world.practice && { stays: false, topic: event.kind };
    say(event.message, { ...look, ...passing, aside: late && ago(event.time), action: elsewhere && { label: gettext("Show"), run } });
    if (!late && navigator.userActivation?.hasBeenActive && shell.walk.active) navigator.vibrate?.(look.tone === "error" ? [300, 100, 300] : 120);
  }

  async function catchUp() {
    const { events } = await get(`${shell.api}/events`, { after: seen }).catch(() => ({ events: [] }));
    const since = seen ? 0 : Date.now() - FIRST_LOOK_MS;
    for (const event of events.filter(({ id }) => id > seen)) {
      seen = event.id;
      // Its days left may be long out of date. ../seasons/warnings.js says what is true now.
      if (event.kind !== "fading" && new Date(event.time) >= since) show(event);
      shell.emit("event", event);
    }
    localStorage.setItem(key, seen);
  }

  link.on("open", catchUp);
  link.on("news", catchUp);
  showWarnings(shell);
}
