import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { unreachable } from "../../static/js/api.js";
import { Emitter } from "../../static/js/play/emitter.js";
import { Outbox } from "../../static/js/play/outbox.js";

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** The latitudes of each batch that reached the server, and "end" for an end. */
let received;

class Link extends Emitter {
  state = "connecting";
  failures = 0;

  open() {
    this.state = "open";
    this.emit("update");
    return settled();
  }

  async ask({ fixes }) {
    if (this.failures-- > 0) throw unreachable();
    received.push(fixes.map(({ lat }) => lat));
    return {};
  }
}

const fix = (second) => ({ lat: second, lng: 0, accuracy: 5, time: second * 1000 });

function openPage() {
  const link = new Link();
  return { link, outbox: new Outbox(link, "/api", "ana") };
}

beforeEach(() => {
  received = [];
  globalThis.localStorage = new Storage();
  document.querySelector = () => ({ content: "a token" });
  globalThis.fetch = async (url) => {
    received.push(url.split("/").at(-1));
    return { ok: true, json: async () => ({}) };
  };
});

test("what waited through a reload is sent in order, with each end between its outings", async () => {
  const { outbox } = openPage();
  outbox.add(fix(1));
  outbox.add(fix(2));
  outbox.end(2000, {});
  outbox.add(fix(3));
  await openPage().link.open();
  assert.deepEqual(received, [[1, 2], "end", [3]]);
  assert.deepEqual(Object.keys(localStorage), []);
});

test("a fix is kept until it is acknowledged", async () => {
  const { link, outbox } = openPage();
  link.failures = 1;
  outbox.add(fix(1));
  await link.open();
  assert.deepEqual([received, outbox.size, Object.keys(localStorage).length], [[], 1, 1]);
  await link.open();
  assert.deepEqual([received, outbox.size, Object.keys(localStorage).length], [[[1]], 0, 0]);
});

test("an end that another tab has sent is not sent again", async () => {
  const first = openPage();
  first.outbox.end(1000, {});
  await openPage().link.open();
  await first.link.open();
  assert.deepEqual(received, ["end"]);
});

test("a long backlog goes in batches", async () => {
  const { link, outbox } = openPage();
  for (let second = 0; second < 1001; second++) outbox.add(fix(second));
  await link.open();
  assert.deepEqual(received.map((batch) => batch.length), [500, 500, 1]);
});
