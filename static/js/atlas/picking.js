// Which files of an export are recordings, and what of them may leave the device. An export also holds contacts,
// logins and health records.

export const RECORDING = /\.(gpx|tcx|fit|kml)(\.gz)?$/i;
export const POLAR = /^training-session.*\.json$/i;
export const ARCHIVE = /\.(zip|kmz)$/i;

const FIT_ACTIVITY = 4;
const POLAR_KEYS = [
  ...["exercises", "sport", "startTime", "timezoneOffset", "timeZoneOffset", "timezoneOffsetMinutes"],
  ...["samples", "recordedRoute", "dateTime", "routes", "route", "wayPoints", "elapsedMillis", "latitude", "longitude"],
];

export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** A test for the paths that only look like recordings: Strava's planned routes, and what macOS adds to a ZIP. */
export function noiseAmong(paths) {
  const list = paths.find((path) => nameOf(path) === "activities.csv");
  const plans = list?.replace(/activities\.csv$/, "routes/");
  return (path) => nameOf(path).startsWith("._") || Boolean(plans && path.startsWith(plans));
}

/** Whether these are the first bytes of a FIT file of another kind than an activity: sleep, steps, weight, settings. */
export function isOtherFit(head) {
  const start = head[0];
  const isFit = String.fromCharCode(...head.subarray(8, 12)) === ".FIT";
  const beginsWithFileId = (head[start] & 0xe0) === 0x40 && head[start + 3] === 0 && head[start + 4] === 0;
  if (!isFit || !beginsWithFileId) return false;
  const [fields, count] = [start + 6, head[start + 5]];
  let at = fields + 3 * count + 1;
  for (let field = fields; field < fields + 3 * count; field += 3) {
    if (head[field] === 0) return head[at] !== FIT_ACTIVITY;
    at += head[field + 1];
  }
  return false;
}

/** A Polar session without the body's measures, or null if it has no route. */
export function polarRoute(text) {
  const session = JSON.parse(text, (key, value) => (key === "sport" && value?.id ? String(value.id) : value));
  const route = JSON.stringify(session, POLAR_KEYS);
  return /"(recordedRoute|wayPoints)":\[\{/.test(route) ? route : null;
}
