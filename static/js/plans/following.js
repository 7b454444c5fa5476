// The plan on the map page.

import { L } from "../basemap.js";
import { nearView } from "../play/markers.js";
import { menuEntries } from "../play/menu.js";
import { followed, setFollowed } from "./followed.js";

export function showPlan(shell) {
  const { map } = shell;
  const plan = followed(shell);
  if (!plan) return;
  const line = L.polygon([], { className: "planned", interactive: false }).addTo(map);
  const draw = () => line.setLatLngs(plan.points.map(([lat, lng]) => nearView(map, { lat, lng })));
  map.on("moveend", draw);
  draw();

  function run() {
    setFollowed(shell, null);
    line.remove();
  }
  menuEntries.push(() => map.hasLayer(line) && { label: gettext("Stop following the plan"), icon: "route", run });
}
