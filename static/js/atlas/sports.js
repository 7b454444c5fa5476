// The sport of each recording, which some exports give only in a list of their own. Each reader gives pairs of a
// file's name and the export's word for its sport. Papa Parse is no module, so the page loads it.

import { nameOf, RECORDING } from "./picking.js";

// By number, since Strava translates its headers.
export const SPORT_COLUMNS = new Map([["activities.csv", 3], ["cardioActivities.csv", 2]]);
// A spreadsheet saves a list again with the separator of its own country.
const SEPARATORS = [",", ";", "\t"];
const WORKOUT = /workoutActivityType="(\w{1,80})"|<FileReference path="([^"]{1,200})"|<\/Workout>/g;
const LONGEST_MATCH = 256;

export function sportsInTable(name, text) {
  const column = SPORT_COLUMNS.get(name);
  const options = { delimitersToGuess: SEPARATORS, skipEmptyLines: true };
  return /** @type {any} */ (globalThis).Papa.parse(text.replaceAll("\r\n", "\n"), options).data.flatMap((row) => {
    const path = row.slice(column + 1).findLast((value) => RECORDING.test(value));
    return path ? [[nameOf(path), row[column]]] : [];
  });
}

/** A stream to write Apple's export.xml to. It runs to gigabytes, so it is searched as it goes by. */
export function sportsInHealthData(found) {
  const decoder = new TextDecoder();
  let [text, sport] = ["", ""];
  return new WritableStream({
    write(chunk) {
      text += decoder.decode(chunk, { stream: true });
      let end = 0;
      for (const match of text.includes("orkout") ? text.matchAll(WORKOUT) : []) {
        end = match.index + match[0].length;
        if (match[2]) found([nameOf(match[2]), sport]);
        else sport = match[1] ?? "";
      }
      text = text.slice(end).slice(-LONGEST_MATCH);
    },
  });
}
