// Fixes on their way to the server. Each stays in the browser's storage until it is acknowledged.

import { Emitter } from "./emitter.js";
import { say } from "./notices.js";

const BATCH = 500;

/** Emits "ack" with the server's answer to a batch. One batch travels at a time, which keeps the order. */
export class Outbox extends Emitter {
  #link;
  #prefix;
  #fixes;
  #sent = null;
  #batches = 0;

  constructor(link, storageKey) {
    super();
    this.#link = link;
    // An entry for each fix: a write costs the same after a day offline, and two tabs cannot overwrite each other.
    this.#prefix = `${storageKey}:`;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    this.#fixes = keys.sort().map((key) => JSON.parse(localStorage[key]));
    link.on("open", () => this.#resend());
    link.on("ack", (ack) => this.#answered(ack));
    link.on("error", (error) => this.#answered(error));
  }

  get size() {
    return this.#fixes.length;
  }

  add({ lat, lng, accuracy, time }) {
    const fix = { lat, lng, accuracy, time: new Date(time).toISOString() };
    this.#fixes.push(fix);
    try {
      localStorage.setItem(this.#prefix + fix.time, JSON.stringify(fix));
    } catch {
      say(gettext("This browser's storage is full. Keep the page open until you are back online."), { tone: "warning" });
    }
    this.#send();
  }

  #send() {
    if (this.#sent || !this.size) return;
    const batch = { type: "fixes", id: ++this.#batches, fixes: this.#fixes.slice(0, BATCH) };
    if (this.#link.send(batch)) this.#sent = batch;
  }

  #resend() {
    this.#sent = null;
    this.#send();
  }

  #answered(answer) {
    if (!this.#sent || answer.id !== this.#sent.id) return;
    if (answer.retry_after != null) {
      setTimeout(() => this.#sent?.id === answer.id && this.#resend(), answer.retry_after * 1000);
      return;
    }
    // These wait for the next login, or the end of a suspension.
    if (["not_authenticated", "suspended"].includes(answer.reason)) return say(answer.message, { tone: "error" });
    for (const fix of this.#fixes.splice(0, this.#sent.fixes.length)) localStorage.removeItem(this.#prefix + fix.time);
    if (answer.type === "ack") this.emit("ack", answer);
    else say(answer.message, { tone: "error" });
    this.#resend();
  }
}
