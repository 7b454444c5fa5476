// A phone in a match sends its positions from the lobby on, with no Start and no Finish.

import { byId, setText } from "../dom.js";
import { say } from "../play/notices.js";
import { keepAwake } from "../play/screen.js";
import { digits } from "./timing.js";

// The organiser is told of a phone that says nothing for a minute.
const QUIET_MS = 20_000;
const WRONG_CLOCK_MS = 5000;

export class Reporting {
  #shell;
  #match;
  #heardAt = Date.now();

  constructor(shell, match) {
    this.#shell = shell;
    this.#match = match;
    const { locator, walk } = shell;
    locator.on("fix", () => (this.#heardAt = Date.now()));
    locator.on("denied", () => this.#tell({ gps: "denied", ready: false }));
    setInterval(() => Date.now() - this.#heardAt > QUIET_MS && this.#askAgain(), QUIET_MS / 4);
    // A trail starts from a position on one's land, and it must be one from after the whistle.
    match.on("phase", (phase, before) => before && phase === "running" && this.#askAgain());
    match.on("tick", () => setText(byId("pocket-figures"), digits(match.seconds)));
    match.on("update", () => {
      locator.skew = Math.abs(match.offset) > WRONG_CLOCK_MS ? Math.round(match.offset) : 0;
      if (!match.gone) return;
      locator.stop();
      keepAwake(false);
    });
    if (match.data.me.ready && match.phase !== "finished") walk.start();
  }

  get on() {
    return this.#shell.walk.active && this.#shell.locator.running;
  }

  /** The browser asks for the position at this tap, which also lets the page keep the screen on. */
  async begin() {
    const { walk, locator, map } = this.#shell;
    map.fire("follow");
    walk.start();
    const fix = await locator.current();
    if (locator.running) await this.#tell(fix ? { ready: true } : { ready: true, gps: "waiting" });
    else if (!isSecureContext) await this.#tell({ gps: "denied" });
  }

  #tell(news) {
    return this.#match.act("PATCH", "/me", news).catch((refusal) => say(refusal.message, { tone: "warning" }));
  }

  /** A device at rest reports nothing new until it is asked afresh. */
  #askAgain() {
    const { locator } = this.#shell;
    if (!locator.running) return;
    this.#heardAt = Date.now();
    locator.stop();
    locator.start();
  }
}
