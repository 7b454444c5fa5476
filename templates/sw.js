// Keeps the last copy of the landing page, the maps and their files, so that a walk survives a reload with no
// connection. The network is always asked first, so nobody runs an old version. Also shows what the server pushes.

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

// The kept pages name the player, and notifications lead to where they walk.
async function forgetPlayer() {
  await caches.delete(CACHE);
  await (await registration.pushManager?.getSubscription())?.unsubscribe();
}

/** In a window that has that map open, if there is one: it may be recording a walk. */
async function openMap(url) {
  const open = (await clients.matchAll({ type: "window" })).find((client) => new URL(client.url).pathname === url.pathname);
  if (!open) return clients.openWindow(url);
  return Promise.allSettled([open.focus(), url.hash && open.navigate(url)]);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method === "GET" && isKept(url)) event.respondWith(answer(event));
  else if (url.pathname.startsWith("/accounts/logout") && event.request.method === "POST") event.waitUntil(forgetPlayer());
});

addEventListener("message", (event) => {
  const urls = (event.data.keep ?? []).map((address) => new URL(address, location.origin)).filter(isKept);
  event.waitUntil(Promise.allSettled(urls.map(async (url) => keep(url, await fetch(url)))));
});

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, icon: "/static/img/app-192.png", data: url }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMap(new URL(event.notification.data, location.origin)));
});
