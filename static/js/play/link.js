// The socket to the server, kept open.

import { Refusal, unreachable } from "../api.js";
import { Emitter } from "./emitter.js";

const FORBIDDEN = 4403;
const QUIET_MS = 15_000;
/** An answer that takes longer is taken for a lost connection, until it comes. */
export const SLOW_MS = 5000;
const DEAD_MS = 15_000;
const LONGEST_WAIT_MS = 8_000;

/** It lasts as long as the tab. Under a new name, a walk's next fixes would pass for a second phone's. */
function pageName() {
  const kept = sessionStorage.getItem("jintori:page");
  const name = kept ?? (0x100000 + Math.floor(Math.random() * 0xf00000)).toString(16);
  sessionStorage.setItem("jintori:page", name);
  return name;
}

/** Emits each message under its type, "open" after every connection, and "update" when `state` changes. */
export class Link extends Emitter {
  /** "connecting" (for the first time), "open", "down" (closed, or slow to answer) or "refused". */
  state = "connecting";
  refusal = "";
  #url;
  #socket = null;
  #failures = 0;
  #timer;
  #expecting = false;
  #questions = new Map();
  #asked = 0;

  constructor(path) {
    super();
    this.#url = new URL(location.origin.replace("http", "ws") + path);
    this.#url.searchParams.set("page", pageName());
    this.on("error", ({ message }) => (this.refusal = message));
    addEventListener("offline", () => this.#socket && this.#lost());
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  connect() {
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#expect();
    socket.onopen = () => {
      this.#heard();
      this.emit("open");
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#heard();
      const message = JSON.parse(data);
      this.#answer(message);
      this.emit(message.type, message);
    };
    socket.onclose = ({ code }) => this.#lost(code);
  }

  /** Returns whether the message left. The server answers every one. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expect();
    return true;
  }

  /** Resolves to the answer to this very message, or throws a Refusal. */
  ask(message) {
    const id = ++this.#asked;
    return new Promise((resolve, reject) => {
      if (this.send({ ...message, id })) this.#questions.set(id, { resolve, reject });
      else reject(unreachable());
    });
  }

  #answer(message) {
    const question = ["ack", "error"].includes(message.type) && this.#questions.get(message.id);
    if (!question) return;
    this.#questions.delete(message.id);
    if (message.type === "ack") question.resolve(message);
    else question.reject(new Refusal(message.retry_after == null ? 400 : 503, message.reason, message.message));
  }

  #wake() {
    if (this.state === "down" && !this.#socket) this.connect();
    else this.send({ type: "ping" });
  }

  /** A phone that changes network, or has one bar, leaves a socket that looks open and is not. */
  #expect() {
    if (this.#expecting) return;
    this.#expecting = true;
    this.#after(SLOW_MS, () => {
      this.#after(DEAD_MS, () => this.#lost());
      this.#enter("down");
    });
  }

  #heard() {
    this.#expecting = false;
    this.#after(QUIET_MS, () => this.send({ type: "ping" }));
    if (this.state !== "open") this.#enter("open");
  }

  #lost(code) {
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#expecting = false;
    clearTimeout(this.#timer);
    this.#enter(code === FORBIDDEN ? "refused" : "down");
    for (const { reject } of this.#questions.values()) reject(unreachable());
    this.#questions.clear();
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
