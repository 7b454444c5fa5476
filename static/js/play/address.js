// The view lives in the address as #zoom/lat/lng, so that a link shows the same place.

function viewInAddress() {
  const parts = location.hash.match(/^#(\d+)\/(-?\d+(?:\.\d+)?)\/(-?\d+(?:\.\d+)?)$/);
  const [zoom, lat, lng] = parts?.slice(1).map(Number) ?? [];
  return Math.abs(lat) <= 90 && Math.abs(lng) <= 360 ? [[lat, lng], zoom] : null;
}

export function followAddress({ map, me, world }, game) {
  map.setView(...(viewInAddress() ?? [me?.position ?? me?.home ?? world.start, game.zoom]));
  addEventListener("hashchange", () => viewInAddress() && map.fire("wander").setView(...viewInAddress()));
  let timer;
  map.on("moveend", () => {
    // Safari throws when the address is replaced too often.
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", addressOf(map)), 400);
  });
  // A visitor who signs up or logs in comes back to the place that they were looking at.
  for (const link of document.querySelectorAll(".dock a[href*='next=']")) {
    link.onclick = () => (link.search = new URLSearchParams({ next: addressOf(map).slice(location.origin.length) }));
  }
}

export function addressOf(map) {
  const { lat, lng } = map.getCenter().wrap();
  return `${location.origin}${location.pathname}#${Math.round(map.getZoom())}/${lat.toFixed(5)}/${lng.toFixed(5)}`;
}
