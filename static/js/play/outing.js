// The outing as the server sees it, and the way to its finish screen.

import { get } from "../api.js";
import { say } from "./notices.js";

const PAUSE_MS = 10_000;
const TOPIC = "outing";

/** Offers an outing's finish screen without leaving the map. */
function offer(id, text) {
  const action = { label: gettext("See it"), run: () => location.assign(`/outings/${id}/`) };
  say(text, { tone: "success", symbol: "flag", stays: true, topic: TOPIC, action });
}

export class Outing {
  /** The open outing as `outings/open` last gave it, or null. */
  latest = null;
  #shell;
  #askedAt = 0;
  #ended = null;

  constructor(shell) {
    this.#shell = shell;
    if (shell.world.match) return;
    shell.on("update", () => this.#ask());
    shell.walk.outbox.on("ended", (answer, note) => this.#show(answer, note));
  }

  async #ask() {
    const { walk, api, doorsteps, estimatePauseMs } = this.#shell;
    if (!walk.active) this.#askedAt = 0;
    if (this.#shell.isStale(this.#askedAt) || !walk.active || walk.outbox.stuck) this.latest = null;
    const pause = Math.max(PAUSE_MS, estimatePauseMs);
    // While fixes wait, the server may have ended an outing that they will open again.
    if (!walk.active || !walk.outbox.empty || Date.now() - this.#askedAt < pause) return;
    this.#askedAt = Date.now();
    const { track } = walk;
    const answer = await get(`${api}/outings/open`, null, { patience: pause }).catch(() => null);
    if (!walk.active || track !== walk.track) return;
    const open = (this.latest = answer?.outing ?? null);
    if (answer && walk.outing && open?.id !== walk.outing && this.#ended !== walk.outing) this.#endedByRest(open);
    // One that is still too short has no finish screen.
    if (open && open.id !== walk.outing && open.why?.reason !== "too_short") walk.outing = open.id;
    if (open?.doorstep) doorsteps.add(open.doorstep);
    this.#shell.update();
  }

  /** Recording goes on: the phone may be in a pocket, and its owner about to walk home. */
  #endedByRest(open) {
    const { walk, doorsteps } = this.#shell;
    this.#ended = walk.outing;
    offer(walk.outing, gettext("Your outing ended after 15 minutes of rest. Move on, and a new one begins."));
    if (!open) walk.forgetTrack();
    doorsteps.settle();
  }

  async #show({ outing, why }, note) {
    const { walk, doorsteps } = this.#shell;
    const id = outing ?? (await this.#endedEarlier(note));
    if (id && note.finishScreen && !walk.active && walk.outbox.empty) return location.assign(`/outings/${id}/`);
    if (id) offer(id, gettext("Your outing is saved."));
    else if (why && note.finishScreen) say(why.message, { tone: "warning", topic: TOPIC });
    doorsteps.settle();
    this.#shell.loadMe();
  }

  /** The server may have ended it by itself, or at a request whose answer was lost. */
  async #endedEarlier({ since, outing }) {
    const answer = await get(`${this.#shell.api}/outings`, null, { patience: PAUSE_MS }).catch(() => null);
    return answer ? answer.outings.find(({ ended_at: ended }) => new Date(ended) > since)?.id : outing;
  }
}
