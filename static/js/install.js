// Registers the service worker, which makes the game installable and lets the map reload with no connection.

export async function install() {
  // It is refused on plain HTTP and under a self-signed certificate; the game plays without it.
  const registration = await navigator.serviceWorker?.register("/sw.js").catch(() => null);
  if (!registration || navigator.serviceWorker.controller) return;
  // What this page has loaded so far did not pass through the worker.
  const loaded = [location.pathname, ...performance.getEntriesByType("resource").map((entry) => entry.name)];
  (await navigator.serviceWorker.ready).active.postMessage({ keep: loaded });
}
