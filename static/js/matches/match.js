// The page's copy of a match, kept up to date, and the server's clock.

import { call } from "../api.js";
import { Emitter } from "../play/emitter.js";
import { phaseAt, secondsAt } from "./timing.js";

const PATIENCE_MS = 15_000;
const TICK_MS = 200;
const POLL_MS = 5000;
// A slower answer says too little about when the server read its clock.
const QUICK_MS = 1500;
const MOST_SLOW_MEASUREMENTS = 3;
const SHUT_OUT = [401, 403, 404];

/** Emits "update" when `data` changes, "tick" when the clock shows another second, and "phase" with each new phase. */
export class Match extends Emitter {
  /** True once the server has said that the match is not, or no longer, this caller's. */
  gone = false;
  /** How many milliseconds the server's clock is ahead of the device's. */
  offset;
  #read;
  // The newest that the socket has said, by type.
  #heard = {};
  #quickestMs = Infinity;
  #measurements = 0;
  #shown = {};

  /** `data` is the match as the API gives it. `code` is a watcher's. */
  constructor(data, { code = null, offset = Date.parse(data.now) - Date.now() } = {}) {
    super();
    this.data = this.#read = data;
    this.offset = offset;
    this.query = code ? `?${new URLSearchParams({ code })}` : "";
  }

  get now() {
    return Date.now() + this.offset;
  }

  get phase() {
    return phaseAt(this.data, this.now);
  }

  get seconds() {
    return secondsAt(this.data, this.now);
  }

  team(id) {
    return this.data.teams.find((team) => team.id === id);
  }

  /** Call it once every listener is there. */
  follow(link) {
    for (const type of ["message", "match"]) {
      link.on(type, (news) => {
        this.#heard[type] = news;
        this.#merge();
      });
    }
    for (const cause of ["open", "seat"]) link.on(cause, () => this.refresh());
    link.on("update", () => link.state === "refused" && this.refresh());
    // The last case is a message that never came: the start, the end, or the final score.
    setInterval(() => (link.state !== "open" || this.#unsure || this.#overdue) && this.refresh(), POLL_MS);
    setInterval(() => this.#tick(), TICK_MS);
    this.#merge();
  }

  /** Calls a route of this match, and resolves to its answer or throws a Refusal. */
  ask(method, route = "", body = undefined) {
    const url = `/api/v1/matches/${this.data.world}${route}${this.query}`;
    // Deleting the match is the one call whose answer is empty.
    return call(method, url, body, method === "DELETE" && !route ? {} : { patience: PATIENCE_MS });
  }

  /** The same, for a route that answers with the match. */
  async act(method, route, body) {
    const asked = Date.now();
    const data = await this.ask(method, route, body);
    const answered = Date.now();
    if (answered - asked < Math.max(this.#quickestMs, QUICK_MS)) this.offset = Date.parse(data.now) - (asked + answered) / 2;
    this.#quickestMs = Math.min(this.#quickestMs, answered - asked);
    this.#measurements++;
    if (Date.parse(data.now) >= Date.parse(this.#read.now)) this.#read = data;
    this.#merge();
  }

  async refresh() {
    if (this.gone) return;
    try {
      await this.act("GET");
    } catch (refusal) {
      if (refusal.status === undefined) throw refusal;
      this.gone = SHUT_OUT.includes(refusal.status);
      this.emit("update");
    }
  }

  get #unsure() {
    return this.#quickestMs >= QUICK_MS && this.#measurements < MOST_SLOW_MEASUREMENTS;
  }

  get #overdue() {
    const { state, final } = this.data;
    return this.phase === "finished" ? !final : this.phase === "running" && state !== "running";
  }

  /** The socket tells only what everybody may know, and may be overtaken by an answer or overtake one. */
  #merge() {
    const read = this.#read;
    const newer = (news) => news && Date.parse(news.now) > Date.parse(read.now) && news;
    const [heard, told] = [newer(this.#heard.match), newer(this.#heard.message)];
    const withCode = (team) => ({ ...read.teams.find(({ id }) => id === team.id), ...team });
    this.data = { ...read, ...(heard && { ...heard, teams: heard.teams.map(withCode) }), message: (told || read).message };
    this.emit("update");
    this.#tick();
  }

  #tick() {
    const { phase, seconds } = this;
    const before = this.#shown;
    this.#shown = { phase, seconds };
    if (phase !== before.phase) this.emit("phase", phase, before.phase);
    if (phase !== before.phase || seconds !== before.seconds) this.emit("tick");
  }
}
