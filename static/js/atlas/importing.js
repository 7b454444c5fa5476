// Sending an export's recordings to the atlas, a batch at a time. How far it has come is kept in the browser, so that
// the same files, chosen again, go on from there.

import { call, get, post } from "../api.js";
import { packed, recordingsIn } from "./archive.js";

const IMPORTS = "/api/v1/me/atlas/imports";
const KEY = "atlas-import";
const BATCH = { files: 50, bytes: 32 * 1024 * 1024 };
// The server is sent no more while this many batches wait there.
const AHEAD = 3;
const NAMED = 50;
const [POLL_MS, RETRY_MS, PATIENCE_MS, SENDING_MS] = [1000, 5000, 30_000, 600_000];

/** The import that this browser left unfinished in that atlas, if any. */
export function unfinished(world) {
  const kept = JSON.parse(localStorage.getItem(KEY));
  return kept?.world === world ? kept : null;
}

export const forget = () => localStorage.removeItem(KEY);

/** `show` is given the stage ("opening", "sending", "waiting", "playing", "cancelling"), the share that is sent, and the outcome so far. */
export class Import {
  #stopping = new AbortController();
  #report = { waiting: 0, played: 0, skipped: [] };
  #share = 0;
  #hurry = null;

  /** With no files it follows the unfinished import, all of which is sent. */
  constructor(world, files, show) {
    const mark = JSON.stringify(files.map(({ name, size }) => [name, size]));
    const earlier = unfinished(world);
    // `done` counts the members that are dealt with, and `since` is the first upload.
    const fresh = { world, mark, name: files[0]?.name, done: 0, since: null, skipped: [], isSent: false };
    this.state = !files.length || earlier?.mark === mark ? earlier : fresh;
    this.files = files;
    this.show = show;
  }

  /** How many files were played, and those that were not, by cause. */
  get outcome() {
    const skipped = structuredClone(this.state.skipped);
    for (const cause of this.#report.skipped) addTo(skipped, cause);
    return { played: this.#report.played, skipped: skipped.sort((a, b) => b.count - a.count) };
  }

  /** A batch that is on its way must arrive first, or it would be played after all. */
  cancel() {
    this.#stopping.abort();
    this.#tell("cancelling");
    this.#hurry?.();
  }

  /** Resolves to whether it went to its end. Throws what the server refuses for good. */
  async run() {
    const { signal } = this.#stopping;
    try {
      if (!this.state.isSent) await this.#sendAll(signal);
      await this.#until(() => !this.#report.waiting, "playing");
    } catch (fault) {
      if (!signal.aborted) throw fault;
      await call("DELETE", IMPORTS);
      await this.#refresh();
    }
    forget();
    return !signal.aborted;
  }

  async #sendAll(signal) {
    let [batch, skipped, count, bytes] = [[], [], 0, 0];
    const send = async (done, isSent = false) => {
      await this.#send(batch);
      for (const cause of skipped) addTo(this.state.skipped, cause);
      localStorage.setItem(KEY, JSON.stringify(Object.assign(this.state, { done, isSent })));
      [batch, skipped, bytes] = [[], [], 0];
    };
    this.#tell("opening");
    for await (const { name, sport, share, read } of recordingsIn(this.files, signal)) {
      if (++count <= this.state.done) continue;
      const { blob, skipped: message } = await read();
      signal.throwIfAborted();
      if (blob && (batch.length >= BATCH.files || bytes + blob.size > BATCH.bytes)) await send(count - 1);
      if (!batch.length) this.#share = share;
      if (blob) batch.push({ name, sport, blob });
      if (message) skipped.push({ message, count: 1, names: [name] });
      bytes += blob?.size ?? 0;
      this.#tell("sending");
    }
    await send(count, true);
  }

  async #send(batch) {
    if (!batch.length) return;
    const body = new FormData();
    body.append("file", await packed(batch), this.state.name);
    await this.#until(() => this.#report.waiting < AHEAD, "sending");
    // One that arrives twice does no harm: an outing counts once.
    const url = `/api/v1/worlds/${this.state.world}/uploads`;
    const upload = await this.#patiently(() => post(url, body, { patience: SENDING_MS }));
    this.state.since ??= upload.id;
  }

  async #until(isReady, stage) {
    for (;;) {
      await this.#patiently(() => this.#refresh());
      this.#tell(stage);
      if (isReady()) return;
      await this.#pause(POLL_MS);
    }
  }

  async #refresh() {
    if (this.state.since) this.#report = await get(IMPORTS, { since: this.state.since }, { patience: PATIENCE_MS });
  }

  /** Tries again for as long as the server is out of reach or busy. */
  async #patiently(attempt) {
    for (;;) {
      this.#stopping.signal.throwIfAborted();
      try {
        return await attempt();
      } catch (fault) {
        if (![0, 429, 502, 503, 504].includes(fault.status) || this.#stopping.signal.aborted) throw fault;
        this.#tell("waiting");
        await this.#pause(fault.status === 429 ? 6 * RETRY_MS : RETRY_MS);
      }
    }
  }

  #pause(ms) {
    return new Promise((resolve) => setTimeout((this.#hurry = resolve), ms));
  }

  #tell(stage) {
    this.show(this.#stopping.signal.aborted ? "cancelling" : stage, this.#share, this.outcome);
  }
}

function addTo(causes, { message, count, names }) {
  const same = causes.find((cause) => cause.message === message);
  if (same) Object.assign(same, { count: same.count + count, names: [...same.names, ...names].slice(0, NAMED) });
  else causes.push({ message, count, names });
}
