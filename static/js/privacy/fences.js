// On the map page: the edge of a bounded world, and the player's own quiet zones.

import { get } from "../api.js";
import { L } from "../basemap.js";

const GLOBE = [[-90, -540], [90, -540], [90, 540], [-90, 540]];

export async function showFences({ map, world, username }) {
  // A renderer of its own, since the shapes take their colours from the style sheet.
  const plain = { renderer: L.svg({ padding: 0.5 }), interactive: false };
  if (world.bounds) {
    // The map jumps back at the antimeridian, so an area that reaches over it is needed on both sides.
    const rings = [-360, 0, 360].flatMap((turn) => world.bounds.map((ring) => ring.map(([lng, lat]) => [lat, lng + turn])));
    L.polygon([GLOBE, ...rings], { ...plain, className: "beyond" }).addTo(map);
    L.polyline(rings, { ...plain, className: "boundary" }).addTo(map);
  }
  for (const zone of username ? await get("/api/v1/me/quiet-zones").catch(() => []) : []) {
    L.circle(zone, { ...plain, radius: zone.radius_m, className: "quiet-zone" }).addTo(map);
  }
}
