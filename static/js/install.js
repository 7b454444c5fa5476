// Registers the service worker, which makes the game installable and lets the map reload with no connection.

export async function install() {
  const wasControlled = Boolean(navigator.serviceWorker?.controller);
  // It is refused on plain HTTP and under a self-signed certificate; the game plays without it.
  const registration = await navigator.serviceWorker?.register("/sw.js").catch(() => null);
  if (!registration || wasControlled) return;
  const { active } = await navigator.serviceWorker.ready;
  active.postMessage({ keep: [location.pathname] });
  // What this page asked for before the worker took over did not pass through it, and some is still on its way.
  new PerformanceObserver((loaded) => {
    const missed = loaded.getEntriesByType("resource").filter((entry) => !Reflect.get(entry, "workerStart"));
    if (missed.length) active.postMessage({ keep: missed.map((entry) => entry.name) });
  }).observe({ type: "resource", buffered: true });
}
