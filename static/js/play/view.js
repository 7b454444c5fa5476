// The part of the map that the page's own panels leave in sight.

import { L } from "../basemap.js";

const box = (selector) => document.querySelector(selector).getBoundingClientRect();

/** That part as bounds in the map's container: above the dock on a phone, and else the whole window. */
export function clearView(map) {
  const { left, top } = map.getContainer().getBoundingClientRect();
  const dock = box(".dock");
  const bottom = dock.left + dock.width > innerWidth * 0.6 ? dock.top : innerHeight;
  return L.bounds([-left, box(".world").bottom - top], [innerWidth - left, bottom - top]);
}

/** The [top left, bottom right] paddings that keep a place this far inside it, as a share of its size. */
export function clearPaddings(map, share) {
  const view = clearView(map);
  const margin = view.getSize().multiplyBy(share);
  return [view.min.add(margin), map.getSize().subtract(view.max).add(margin)];
}

export const inSight = (map, place) => clearView(map).contains(map.latLngToContainerPoint(place));
