// The last known map, for a page that is opened out of reach.

import { watchMotion } from "./motion.js";

// The service worker's cache, which a logout empties. It has room for land, and leaves localStorage to the fixes.
const CACHE = "jintori";
const PAUSE_MS = 2000;

const addressOf = (shell) => `/remembered/${encodeURIComponent(shell.storageKey("map"))}`;

/** Resolves to {me, doorsteps, areas, sides} as they were last known, or to null. */
export async function recall(shell) {
  // There is no cache over plain HTTP, and a private window may refuse it.
  const kept = await window.caches?.match(addressOf(shell)).catch(() => null);
  return kept?.json().catch(() => null) ?? null;
}

/** Shows what was `known` as soon as the server proves out of reach, and keeps what is known from now on. */
export function remember(shell, known) {
  const { link, areas, doorsteps, map } = shell;
  link.on("update", () => {
    if (known && link.state === "down") {
      areas.restore(known);
      if (!doorsteps.all.length) doorsteps.set(known.doorsteps);
    }
    known = null;
  });

  const moving = watchMotion(map);
  let saved = [];
  setInterval(async () => {
    const parts = [shell.me, doorsteps.all, ...areas.all()];
    const same = parts.length === saved.length && parts.every((part, index) => part === saved[index]);
    if (same || !shell.me || link.state !== "open" || !areas.all().length || moving()) return;
    saved = parts;
    const body = JSON.stringify({ me: shell.me, doorsteps: doorsteps.all, areas: areas.all(), sides: [...areas.sides] });
    await window.caches?.open(CACHE).then((cache) => cache.put(addressOf(shell), new Response(body))).catch(() => null);
  }, PAUSE_MS);
}
