// A world's land on a moderator's map, live and just as players see it.

import { Areas } from "../play/areas.js";
import { showLand } from "../play/land.js";
import { Link } from "../play/link.js";

/** The map must have a view. Resolves to the `Areas`. */
export async function watchWorld(map, world) {
  const { paint, touches } = await import(`../games/${world.game}/paint.js`);
  const link = new Link(`/ws/worlds/${world.slug}`);
  const areas = new Areas(link, map);
  showLand({ map, areas, world, api: `/api/v1/worlds/${world.slug}` }, { paint: (pen) => paint(pen, areas), touches });
  link.connect();
  return areas;
}
