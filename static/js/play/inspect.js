// The popup that says whose land a place is.

import { L } from "../basemap.js";
import { element } from "../dom.js";
import { dress } from "./colours.js";
import { clearPaddings } from "./view.js";

/** Functions of ({shell, place, found}) that return an element to add to the popup, or null: a report button, say. */
export const popupActions = [];

/** Empty ground has a popup only `evenIfEmpty`, since a plain tap there is how one is closed. */
export function inspect(shell, game, place, { evenIfEmpty = false } = {}) {
  const { map, areas } = shell;
  if (!areas.live) return void map.setView(place, map.getZoom() + 2);
  const found = game.describe(place.wrap());
  if (!found.length && !evenIfEmpty) return;
  if (!found.length) found.push({ label: gettext("Nobody holds this place") });
  const rows = found.map(({ side, label }) => {
    const owner = areas.sides.get(side);
    const swatch = owner && dress(element("span", { className: "swatch" }), side, owner.colour);
    const words = element("span", {}, owner && element("b", {}, owner.name), element("small", {}, label));
    return element("div", { className: "owner" }, swatch, words);
  });
  if (shell.doorsteps.at(place)) rows.push(element("small", { className: "muted" }, gettext("This is your doorstep. Your way in it is hidden, so your land's edge runs straight here.")));
  const actions = popupActions.map((action) => action({ shell, place: place.wrap(), found }));
  const content = element("div", { className: "stack", role: "status" }, ...rows, ...actions);
  const [autoPanPaddingTopLeft, autoPanPaddingBottomRight] = clearPaddings(map, 0.02);
  const popup = L.popup({ closeButton: false, minWidth: 120, maxWidth: 240, autoPanPaddingTopLeft, autoPanPaddingBottomRight });
  popup.setLatLng(place).setContent(content).openOn(map);
}
