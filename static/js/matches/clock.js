// The clock that every page of a match shows.

import { byId, setText } from "../dom.js";
import { digits } from "./timing.js";

const LAST_SECONDS = 10;
const LAST_MINUTE = 60;
// Further off than this, the time of the start says more than a count does.
const FAR_S = 3600;

export function showClock(match) {
  const labels = {
    lobby: gettext("Not started"),
    countdown: gettext("until the start"),
    running: pgettext("of a match's time", "left"),
    paused: gettext("Paused"),
    finished: gettext("Match over"),
  };
  match.on("tick", () => {
    const { phase, seconds } = match;
    const far = phase === "countdown" && seconds > FAR_S;
    const start = (style) => new Date(match.data.starts_at).toLocaleString(document.documentElement.lang, style);
    setText(byId("clock"), far ? start({ timeStyle: "short" }) : digits(seconds));
    setText(byId("clock-label"), far ? start({ dateStyle: "medium" }) : labels[phase]);
    byId("clock").classList.toggle("urgent", phase === "running" && seconds <= LAST_MINUTE);
    const large = byId("countdown");
    if (!large) return;
    large.hidden = phase !== "countdown" || seconds > LAST_SECONDS;
    setText(large, String(seconds));
  });
}
