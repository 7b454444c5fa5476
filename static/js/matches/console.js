// The organiser's page, from the lobby to the end.

import { byId, pageData, setText } from "../dom.js";
import { fill } from "../format.js";
import { keepAwake } from "../play/screen.js";
import { showClock } from "./clock.js";
import { edit, offerDeleting, onPress, onSubmit } from "./forms.js";
import { layOut } from "./layout.js";
import { liveMap } from "./live_map.js";
import { Match } from "./match.js";
import { Roster } from "./roster.js";
import { showTeams } from "./teams.js";
import { showWhereabouts } from "./whereabouts.js";

// Long enough for every phone to hear of it and count down together.
const COUNTDOWN_S = 5;
const MORE_MINUTES = 5;
const SUGGESTED_START_MS = 600_000;

const config = pageData("config");
const match = new Match(config.match);
const roster = new Roster(match);
const { map, link } = await liveMap(match, { scrollWheelZoom: false });
showClock(match);
layOut(map, match);
showTeams(match, roster);
showWhereabouts(map, match, roster);
offerDeleting(match);

match.on("phase", (phase) => {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-phases]")) part.hidden = !part.dataset.phases.split(" ").includes(phase);
  // Pause gives way to Resume, and the keyboard's focus must not be lost with it.
  if (focused.hasAttribute("hidden")) byId("clock-buttons").querySelector(":scope > :not([hidden])").focus();
  keepAwake(phase !== "lobby" && phase !== "countdown");
});

match.on("update", () => {
  const { name, message, world, watch_code: code, final } = match.data;
  // The same address now shows the results.
  if (final) return location.reload();
  setText(byId("name"), name);
  byId("message").hidden = !message?.text;
  setText(byId("message-shown"), message?.text ?? "");
  for (const anchor of document.querySelectorAll("#watch, #watch-copy")) anchor.href = `${config.origin}/matches/${world}?code=${code}`;
});

// The next thing to do stands out: first the codes, then the start.
roster.on("update", () => {
  byId("codes").classList.toggle("secondary", roster.players.length > 0);
  byId("start").classList.toggle("secondary", !roster.players.length);
});

/** A time as a datetime-local field holds it. */
function local(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

onPress("start", async () => {
  const [ready, count] = [roster.ready.length, roster.players.length];
  const question = fill(gettext("Ready: %(ready)s of %(count)s. Start all the same? The others can join in later."), { ready, count });
  if ((count && ready === count) || confirm(question)) await match.act("POST", "/start", { in_seconds: COUNTDOWN_S });
});
onPress("call-off", () => match.act("DELETE", "/start"));
onPress("pause", () => match.act("POST", "/pause"));
onPress("resume", () => match.act("POST", "/resume"));
onPress("extend", () => match.act("POST", "/extend", { minutes: MORE_MINUTES }));
onPress("finish", () => confirm(gettext("End the match now, for everybody?")) && match.act("POST", "/finish"));
onPress("take-down", () => match.act("POST", "/message", { text: "" }));
onPress("new-watch-code", () => confirm(gettext("Replace the watch link? The old one stops working.")) && match.act("POST", "/watch-code"));
onSubmit(byId("messaging"), async () => {
  await match.act("POST", "/message", { text: byId("message-text").value });
  byId("messaging").reset();
});
byId("open-timing").onclick = () => {
  const at = local(Date.parse(match.data.starts_at) || match.now + SUGGESTED_START_MS);
  edit("timing", { at }, (entered) => match.act("POST", "/start", { at: new Date(entered.at).toISOString() }));
};
byId("open-settings").onclick = () => {
  const { name, minutes } = match.data;
  edit("settings", { name, minutes }, (entered) => match.act("PATCH", "", { name: entered.name, minutes: Number(entered.minutes) }));
};

match.follow(link);
link.connect();
roster.follow();
