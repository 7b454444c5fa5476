// Going through the files that the player chose, and through the ZIPs among and inside them.

import * as zip from "../../vendor/zip/zip-core-external.min.js";
import { ARCHIVE, isOtherFit, nameOf, noiseAmong, POLAR, polarRoute, RECORDING } from "./picking.js";
import { SPORT_COLUMNS, sportsInHealthData, sportsInTable } from "./sports.js";

// The browser's own streams do the work, and the pages may start no worker from a blob.
zip.configure({ useWebWorkers: false });

const MAX_DEPTH = 3;
const MAX_BYTES = 50 * 1024 * 1024;
const HEAD = 1024;

const damaged = () => ({ skipped: gettext("This file cannot be unpacked. It is damaged, or has a password.") });

/** Chosen files and the members of a ZIP alike have a `path`, a `size`, and `blob()`. */
const chosen = (file) => ({ path: file.name, size: file.size, blob: async () => file, isChosen: true });

async function membersOf(blob, signal) {
  // No path is ever written to, so none is unsafe.
  const entries = await new zip.ZipReader(new zip.BlobReader(blob)).getEntries({ filenameValidation: "tolerant" });
  return entries
    .filter((entry) => !entry.directory)
    .map((entry) => ({
      path: entry.filename,
      size: entry.uncompressedSize,
      blob: () => entry.getData(new zip.BlobWriter(), { signal, checkCrc32: true }),
      pipe: (stream) => entry.getData(stream, { signal }),
    }));
}

/** Apple translates the name of export.xml, but not that of its twin for clinics. */
function healthDataAmong(members) {
  const folder = members.find(({ path }) => path.includes("workout-routes/"))?.path.split("workout-routes/")[0];
  return members.filter(({ path }) => path === folder + nameOf(path) && /(?<!_cda)\.xml$/.test(path));
}

/** A list that is broken only leaves the files to speak for themselves. */
async function sportsAmong(members) {
  const sports = new Map();
  const note = ([name, sport]) => sports.set(name, sport);
  const tables = members.filter(({ path, size }) => SPORT_COLUMNS.has(nameOf(path)) && size <= MAX_BYTES);
  await Promise.allSettled([
    ...tables.map(async (table) => sportsInTable(nameOf(table.path), await (await table.blob()).text()).forEach(note)),
    ...healthDataAmong(members).map((data) => data.pipe(sportsInHealthData(note))),
  ]);
  return sports;
}

/** What to send of a member, as `{ blob }`; or why not, as `{ skipped }`; or nothing if it is no recording after all. */
async function read(member) {
  const name = nameOf(member.path);
  if (!RECORDING.test(name) && !POLAR.test(name)) return { skipped: gettext("This is neither a ZIP nor a recording.") };
  if (member.size > MAX_BYTES) return { skipped: gettext("This file is too large: the limit is 50 MB, unpacked.") };
  const blob = await member.blob();
  if (!POLAR.test(name)) return isOtherFit(new Uint8Array(await blob.slice(0, HEAD).arrayBuffer())) ? {} : { blob };
  const route = polarRoute(await blob.text());
  if (route) return { blob: new Blob([route]) };
  return { skipped: gettext("This recording has no GPS positions. It is probably an indoor activity, or holds no track.") };
}

async function* within(members, from, to, depth, signal) {
  const isNoise = noiseAmong(members.map(({ path }) => path));
  const isWanted = ({ path }) => [RECORDING, POLAR, ARCHIVE].some((kind) => kind.test(nameOf(path))) && !isNoise(path);
  const wanted = members.filter((member) => (member.isChosen ? !SPORT_COLUMNS.has(member.path) : isWanted(member)));
  const sports = await sportsAmong(members);
  const perByte = (to - from) / wanted.reduce((bytes, { size }) => bytes + size, 1);
  let share = from;
  for (const member of wanted) {
    const [name, before] = [nameOf(member.path), share];
    share += member.size * perByte;
    if (!ARCHIVE.test(name)) {
      yield { name, share, sport: sports.get(name), read: () => read(member).catch(damaged) };
    } else if (depth >= MAX_DEPTH) {
      yield { name, share, read: async () => ({ skipped: gettext("This ZIP lies more than three deep in others.") }) };
    } else {
      const inner = await member.blob().then((blob) => membersOf(blob, signal)).catch(() => null);
      if (inner) yield* within(inner, before, share, depth + 1, signal);
      else yield { name, share, read: async () => damaged() };
    }
  }
}

/**
 * What may be a recording, always in the same order. Each has its `name`, its `sport` if the export says, the `share`
 * of the work that ends with it, and `read()`.
 */
export const recordingsIn = (files, signal) => within(files.map(chosen), 0, 1, 0, signal);

/** One ZIP of some recordings, with the list of their sports. */
export async function packed(recordings) {
  const writer = /** @type {any} */ (new zip.ZipWriter(new zip.BlobWriter()));
  const sports = Object.fromEntries(recordings.map(({ name, sport }) => [name, sport]));
  await writer.add("sports.json", new zip.TextReader(JSON.stringify(sports)));
  for (const [index, { name, blob }] of recordings.entries()) await writer.add(`${index}/${name}`, new zip.BlobReader(blob));
  return writer.close();
}
