// What the dock says and offers in each phase of a match. While the clock runs, the game has the say.

import { L } from "../basemap.js";
import { Guide } from "../play/markers.js";
import { explain } from "../play/notices.js";
import { enterPocket } from "../play/screen.js";
import { rulesOf } from "./rules.js";

const AT_BASE_M = 15;

/** Returns the `dock()` of ../games/README.md. */
export function matchDock(shell, game, match, reporting) {
  const { locator, walk, world } = shell;
  const guide = new Guide(shell);
  const help = { label: gettext("How to play"), icon: "help", run: () => explain(rulesOf(world.game)) };
  const pocket = { label: gettext("Pocket"), icon: "moon", run: enterPocket };

  /** The team's base, while the player has yet to get there. */
  function baseAhead() {
    const { base } = match.team(match.data.me.team);
    const { fix } = locator;
    const there = fix && (L.latLng(fix).distanceTo(base) < AT_BASE_M || game.ownerAt(fix) === shell.me?.side);
    return fix && !there ? base : null;
  }

  /** The dock shows the socket's refusal first, and that knows only of worlds. */
  function shutOut() {
    shell.link.refusal = gettext("You are no longer in this match. To join again, scan a team's code.");
    return { status: { tone: "error", text: shell.link.refusal } };
  }

  function over() {
    const results = { label: gettext("See the results"), icon: "chart", primary: true, run: () => location.assign(`/matches/${world.slug}`) };
    if (!walk.outbox.stuck) return { status: { text: gettext("Time is up. Go back to the organiser.") }, actions: [results] };
    return { status: { tone: "warning", text: gettext("Time is up. Keep this page open: your last positions are being sent.") } };
  }

  function notReady() {
    const ready = { label: gettext("I am ready"), icon: "check", primary: true, run: () => reporting.begin() };
    return { status: locator.problem ?? { text: gettext("Press the button, and allow your location when the browser asks.") }, actions: [ready, help] };
  }

  function waiting(base) {
    const text = base ? gettext("You are ready. Follow the arrow to your team's base.") : gettext("You are ready, and at your base. Wait for the start.");
    return { status: locator.problem ?? { tone: "success", text }, actions: [help, pocket] };
  }

  function playing() {
    const { status, hint, actions = [] } = game.dock();
    // The hex game's buttons begin and end an outing, which a match does not have.
    return { status: walk.problem ?? status, hint, actions: world.game === "hexes" ? [pocket, help] : actions };
  }

  return () => {
    const { phase, gone } = match;
    const before = phase === "lobby" || phase === "countdown";
    const base = before && !gone && match.data.me ? baseAhead() : null;
    guide.pointTo(base);
    if (gone) return shutOut();
    if (phase === "finished") return over();
    if (!reporting.on) return notReady();
    if (before) return waiting(base);
    if (phase === "paused") return { status: { tone: "warning", text: gettext("Paused: nothing counts. Stay where you are.") }, actions: [pocket, help] };
    return playing();
  };
}
