// Keeps the last copy of the landing page, the maps and their files, so that a walk survives a reload with no
// connection. The network is asked first, so nobody runs an old version. Also shows what the server pushes.

const CACHE = "jintori";
const KEPT = /^\/($|play\/[^/]+$|static\/|jsi18n\.js$)/;
const PATIENCE_MS = 4000;
const TROUBLE_MS = 30_000;

let troubleUntil = 0;

const isKept = (url) => url.origin === location.origin && KEPT.test(url.pathname);

async function keep(request, response) {
  if (response.status === 200 && !response.redirected) await (await caches.open(CACHE)).put(request, response);
}

/** The kept copy stands in when the network fails or hangs, and when a proxy answers for a server that is down. */
async function answer(event) {
  const { request } = event;
  const isPage = request.mode === "navigate";
  const kept = await caches.match(request, { ignoreVary: true, ignoreSearch: true });
  // Files import one another, so waiting for each in turn would take a minute.
  if (kept && !isPage && Date.now() < troubleUntil) return kept;
  const fetched = fetch(request).then(async (response) => {
    event.waitUntil(keep(request, response.clone()));
    // An answer may break off or hang after its head, and a page that lacks one script never starts.
    if (kept) await response.clone().arrayBuffer();
    return response;
  });
  if (!kept) return fetched;
  event.waitUntil(Promise.allSettled([fetched]));
  const response = await Promise.race([fetched.catch(() => null), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  const failed = !response || response.status >= 500;
  if (failed || isPage) troubleUntil = failed ? Date.now() + TROUBLE_MS : 0;
  return failed ? kept : response;
}

// The kept pages name the player, and notifications lead to where they walk.
async function forgetPlayer() {
  await caches.delete(CACHE);
  await (await registration.pushManager?.getSubscription())?.unsubscribe();
}

// The push service may replace a subscription at any time, with no page open.
async function renewPush({ oldSubscription, newSubscription }) {
  const answer = await fetch("/api/v1/push");
  if (!answer.ok) return;
  const { public_key, csrf_token } = await answer.json();
  const subscription = newSubscription ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: public_key }));
  await fetch("/api/v1/push", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf_token },
    body: JSON.stringify({ ...subscription.toJSON(), replaces: oldSubscription?.endpoint }),
  });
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

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewPush(event)));

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, icon: "/static/img/app-192.png", data: url }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMap(new URL(event.notification.data, location.origin)));
});
