// The players of a match as the organiser knows them.

import { Emitter } from "../play/emitter.js";

const POLL_MS = 3000;

/** A player's state as {text, tone}. A "warning" or an "error" needs the organiser. */
export function stateOf({ gps, ready, outside, silent }, phase) {
  const playing = phase === "running" || phase === "paused";
  if (gps === "denied") return { tone: "error", text: gettext("Location blocked") };
  if (silent && (ready || gps === "silent")) return { tone: "error", text: gettext("Gone silent") };
  if (outside && (playing || phase === "finished")) return { tone: "error", text: gettext("Off the field") };
  if (gps === "weak") return { tone: "warning", text: gettext("Weak GPS") };
  if (gps === "waiting") return { tone: playing ? "warning" : "", text: ready ? gettext("No GPS yet") : gettext("Not ready") };
  if (playing) return { tone: "success", text: gettext("Playing") };
  if (phase === "finished") return { tone: "success", text: gettext("GPS works") };
  return ready ? { tone: "success", text: gettext("Ready, GPS works") } : { tone: "", text: gettext("Not ready") };
}

/** Emits "update". */
export class Roster extends Emitter {
  players = [];
  #match;
  #asked = 0;
  #answered = 0;

  constructor(match) {
    super();
    this.#match = match;
  }

  get ready() {
    return this.players.filter(({ ready, gps }) => ready && gps === "good");
  }

  async follow() {
    // A failure needs no notice: the page says when the connection is down.
    if (!document.hidden && !this.#match.gone) await this.act("GET").catch(() => null);
    setTimeout(() => this.follow(), POLL_MS);
  }

  /** Calls a route that answers with the players. */
  async act(method, player, body) {
    const turn = ++this.#asked;
    const { players } = await this.#match.ask(method, player ? `/players/${player.id}` : "/players", body);
    if (turn < this.#answered) return;
    this.#answered = turn;
    this.players = players;
    this.emit("update");
  }
}
