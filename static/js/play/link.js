// The socket to the server, kept open.

import { Emitter } from "./emitter.js";

const FORBIDDEN = 4403;
const QUIET_MS = 20_000;
const PONG_MS = 8_000;
const LONGEST_WAIT_MS = 8_000;

/** Emits each message under its type, "open" after every connection, and "update" when `state` changes. */
export class Link extends Emitter {
  /** "connecting" (for the first time), "open", "down" or "refused". */
  state = "connecting";
  refusal = "";
  #url;
  #socket = null;
  #failures = 0;
  #timer;

  constructor(path) {
    super();
    this.#url = location.origin.replace("http", "ws") + path;
    this.on("error", ({ message }) => (this.refusal = message));
    addEventListener("offline", () => this.#socket && this.#lost());
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  connect() {
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#after(QUIET_MS, () => this.#lost());
    socket.onopen = () => {
      this.#enter("open");
      this.emit("open");
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#after(QUIET_MS, () => this.#probe());
      const message = JSON.parse(data);
      this.emit(message.type, message);
    };
    socket.onclose = ({ code }) => this.#lost(code);
  }

  /** Returns whether the message left. */
  send(message) {
    if (this.state === "open") this.#socket.send(JSON.stringify(message));
    return this.state === "open";
  }

  #wake() {
    if (this.state === "down" && !this.#socket) this.connect();
    else if (this.state === "open") this.#probe();
  }

  /** A phone that changes network leaves a socket that looks open and is not. */
  #probe() {
    this.send({ type: "ping" });
    this.#after(PONG_MS, () => this.#lost());
  }

  #lost(code) {
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    clearTimeout(this.#timer);
    this.#enter(code === FORBIDDEN ? "refused" : "down");
    // The waits are scattered, so that a restarted server is not met by every page at once.
    const wait = Math.min(500 * 2 ** this.#failures++, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    if (this.state === "down") this.#after(wait, () => this.connect());
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #enter(state) {
    this.state = state;
    this.emit("update");
  }
}
