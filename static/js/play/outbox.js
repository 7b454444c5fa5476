// Fixes and the ends of outings, on their way to the server. Each stays in the browser's storage until it is acknowledged.

import { post } from "../api.js";
import { Emitter } from "./emitter.js";
import { SLOW_MS } from "./link.js";
import { say } from "./notices.js";
import { store, stored } from "./storage.js";

const BATCH = 500;
const PATIENCE_MS = 20_000;
const LONGEST_PAUSE_MS = 8000;
// Sending these again would never help. Any other refusal may pass: with a login, or the end of a suspension.
const HOPELESS = ["invalid", "too_many_fixes"];

/**
 * Emits "ack" with the server's {ignored, riding} for a batch, "ended" with its answer to an end and that end's note,
 * and "update". One request travels at a time, which keeps the order.
 */
export class Outbox extends Emitter {
  /** True while fixes get through although the socket does not. */
  byHttp = false;
  #link;
  #api;
  #prefix;
  #entries;
  #sending = false;
  #movedAt = Date.now();
  #hurry = () => {};

  constructor(link, api, storageKey) {
    super();
    this.#link = link;
    this.#api = api;
    // An entry for each fix: a write costs the same after a day offline, and two tabs cannot overwrite each other.
    this.#prefix = `${storageKey}:`;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    this.#entries = keys.sort().map((key) => ({ key, value: stored(key), kept: true }));
    link.on("update", () => {
      if (link.state !== "open") return void this.#send();
      this.byHttp = false;
      this.#hurry();
      this.#send();
    });
    addEventListener("online", () => this.#hurry());
  }

  /** How many fixes wait. */
  get size() {
    return this.#entries.filter(({ value }) => !value.end).length;
  }

  get empty() {
    return !this.#entries.length;
  }

  /** Whether the end of an outing waits. */
  get ending() {
    return this.#entries.some(({ value }) => value.end);
  }

  /** Whether something has waited for longer than a working connection takes. */
  get stuck() {
    return !this.empty && Date.now() - this.#movedAt > SLOW_MS;
  }

  add({ lat, lng, accuracy, time }) {
    const fix = { lat, lng, accuracy, time: new Date(time).toISOString() };
    this.#push(fix.time, fix);
  }

  /** Ends the outing whose last fix was made at `time`. Its key sorts right after that fix's. */
  end(time, note) {
    this.#push(`${new Date(time).toISOString()}:end`, { end: note });
  }

  #push(name, value) {
    const key = this.#prefix + name;
    if (this.empty) this.#movedAt = Date.now();
    this.#entries.push({ key, value, kept: store(key, value) });
    this.#send();
  }

  async #send() {
    if (this.#sending || this.#link.state === "connecting") return;
    this.#sending = true;
    let failures = 0;
    for (let batch; (batch = this.#next()).length; ) {
      if (await this.#deliver(batch)) failures = 0;
      else await this.#pause(Math.min(500 * 2 ** failures++, LONGEST_PAUSE_MS));
      this.emit("update");
    }
    this.#sending = false;
  }

  /** An end alone, or the fixes before the next end. */
  #next() {
    // Another tab has sent what is gone from the storage, and an end sent twice might end a later outing.
    while (this.#entries[0]?.kept && !(this.#entries[0].key in localStorage)) this.#entries.shift();
    const batch = this.#entries.slice(0, BATCH);
    const end = batch.findIndex(({ value }) => value.end);
    return end < 0 ? batch : batch.slice(0, end || 1);
  }

  /** Resolves to whether the batch is done with. */
  async #deliver(batch) {
    const { end } = batch[0].value;
    let answer;
    try {
      answer = await (end ? this.#post("outings/end") : this.#sendFixes(batch.map(({ value }) => value)));
    } catch (refusal) {
      this.byHttp = false;
      const passing = !refusal.status || refusal.status === 429 || refusal.status >= 500;
      if (!passing) say(refusal.message, { tone: "error", topic: "outbox" });
      if (!HOPELESS.includes(refusal.reason)) return false;
    }
    for (const { key } of this.#entries.splice(0, batch.length)) localStorage.removeItem(key);
    this.#movedAt = Date.now();
    if (answer) this.emit(end ? "ended" : "ack", answer, end);
    return true;
  }

  async #sendFixes(fixes) {
    if (this.#link.state === "open") return this.#link.ask({ type: "fixes", fixes });
    const receipt = await this.#post("fixes", { fixes });
    const ignored = Object.fromEntries(receipt.ignored.map(({ reason, count }) => [reason, count]));
    return { ignored, riding: Boolean(ignored.riding) };
  }

  async #post(route, body) {
    const answer = await post(`${this.#api}/${route}`, body, { patience: PATIENCE_MS });
    this.byHttp = this.#link.state !== "open";
    return answer;
  }

  #pause(ms) {
    return new Promise((resolve) => setTimeout((this.#hurry = resolve), ms));
  }
}
