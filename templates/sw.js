// Keeps the last copy of the landing page, the maps and their files, so that a walk survives a reload with no
// connection. The network is always asked first, so nobody runs an old version.

const CACHE = "jintori";
const KEPT = /^\/($|play\/[^/]+$|static\/|jsi18n\.js$)/;

const isKept = (url) => url.origin === location.origin && KEPT.test(url.pathname);

async function keep(request, response) {
  if (response.status === 200 && !response.redirected) await (await caches.open(CACHE)).put(request, response);
}

async function answer(event) {
  try {
    const response = await fetch(event.request);
    event.waitUntil(keep(event.request, response.clone()));
    return response;
  } catch {
    return (await caches.match(event.request, { ignoreVary: true, ignoreSearch: true })) ?? Response.error();
  }
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method === "GET" && isKept(url)) event.respondWith(answer(event));
  // The kept pages name the player.
  else if (url.pathname.startsWith("/accounts/logout")) event.waitUntil(caches.delete(CACHE));
});

addEventListener("message", (event) => {
  const urls = (event.data.keep ?? []).map((address) => new URL(address, location.origin)).filter(isKept);
  event.waitUntil(Promise.allSettled(urls.map(async (url) => keep(url, await fetch(url)))));
});
