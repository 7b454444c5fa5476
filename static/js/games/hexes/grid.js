// H3, wrapped once. A parcel is a cell's ancestor four levels up, and a cell's bit is its last four digits in base 7.

import * as h3 from "../../../vendor/h3/h3-js.es.js";

const DEPTH = 4;
export const BITS = 7 ** DEPTH;
const METRES_A_DEGREE = 111_195;

const toPlace = ([lat, lng]) => ({ lat, lng });

export const cellAt = ({ lat, lng }, resolution) => h3.latLngToCell(lat, lng, resolution);
export const centre = (cell) => toPlace(h3.cellToLatLng(cell));
export const corners = (cell) => h3.cellToBoundary(cell);
export const resolutionIn = (parcel) => h3.getResolution(parcel) + DEPTH;
export const grandchildren = (cell) => h3.cellToChildren(cell, h3.getResolution(cell) + 2);
export const parcelOf = (cell) => h3.cellToParent(cell, h3.getResolution(cell) - DEPTH);

export const disk = (place, resolution, steps) => h3.gridDisk(cellAt(place, resolution), steps);

/** The outline of the cells within so many steps of a place, as places. */
export const diskOutline = (place, resolution, steps) => h3.cellsToMultiPolygon(disk(place, resolution, steps))[0][0].map(toPlace);

export function bitOf(cell) {
  const digits = (BigInt(`0x${cell}`) >> BigInt(3 * (15 - h3.getResolution(cell)))) & 0o7777n;
  return parseInt(digits.toString(8), 7);
}

/** The cell so many levels below a parcel whose last digits read `index` in base 7. */
export function descendant(parcel, levels, index) {
  const resolution = h3.getResolution(parcel) + levels;
  const digits = BigInt(parseInt(index.toString(7), 8)) << BigInt(3 * (15 - resolution));
  return (BigInt(`0x${h3.cellToCenterChild(parcel, resolution)}`) | digits).toString(16);
}

/** The mean distance in metres from a cell's centre to the next. */
export const spacing = (resolution) => h3.getHexagonEdgeLengthAvg(resolution, "m") * Math.sqrt(3);

/** The place some metres to the east and north. */
export function shifted({ lat, lng }, east, north) {
  return { lat: lat + north / METRES_A_DEGREE, lng: lng + east / METRES_A_DEGREE / Math.cos((lat * Math.PI) / 180) };
}
