// An area drawn corner by corner, by taps or from the keyboard.

import { Drawing } from "../moderation/drawing.js";

export class Corners extends Drawing {
  /** `closed` is called when the area is closed at its first corner, or altered after that. */
  constructor(map, closed) {
    super(map, closed);
    // Two corners tapped in quick succession are no wish to zoom.
    map.doubleClickZoom.disable();
    // Geoman's handles call themselves buttons, but have no name and answer no key.
    map.on("layeradd", ({ layer }) => {
      const handle = layer.getElement?.();
      if (handle?.classList.contains("marker-icon")) for (const name of ["role", "tabindex"]) handle.removeAttribute(name);
    });
    map.getContainer().addEventListener("keydown", ({ key, target, currentTarget }) => {
      if (key === "Enter" && target === currentTarget && this.openCorners) map.fire("click", { latlng: map.getCenter() });
    });
  }

  /** [lat, lng] pairs, closed or not, or null while there are too few for an area. */
  get ring() {
    const corners = this.corners ?? this.openCorners ?? [];
    return corners.length < 3 ? null : corners;
  }
}
