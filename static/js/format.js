// Figures as a player reads them, in the page's language and the units that they chose.

const FOOT_M = 0.3048;
const MILE_M = 1609.344;
const ACRE_M2 = 43_560 * FOOT_M ** 2;

export const inMiles = () => document.documentElement.dataset.units === "mi";

/** A kilometre or a mile. */
export const unitMetres = () => (inMiles() ? MILE_M : 1000);

const figure = (value, digits) => value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: digits });

/** Fills the %(name)s places of a translated sentence. */
export const fill = (sentence, values) => interpolate(sentence, values, true);

function imperialArea(m2) {
  if (m2 < ACRE_M2) return fill(gettext("%(number)s ft²"), { number: figure(m2 / FOOT_M ** 2, 0) });
  if (m2 < MILE_M ** 2) return fill(gettext("%(number)s ac"), { number: figure(m2 / ACRE_M2, 1) });
  return fill(gettext("%(number)s mi²"), { number: figure(m2 / MILE_M ** 2, m2 < 100 * MILE_M ** 2 ? 2 : 0) });
}

function imperialDistance(metres) {
  if (metres < 1000 * FOOT_M) return fill(gettext("%(number)s ft"), { number: figure(metres / FOOT_M, 0) });
  return fill(gettext("%(number)s mi"), { number: figure(metres / MILE_M, metres < 100 * MILE_M ? 1 : 0) });
}

export function area(m2) {
  if (inMiles()) return imperialArea(m2);
  if (m2 < 1e4) return fill(gettext("%(number)s m²"), { number: figure(m2, 0) });
  if (m2 < 1e6) return fill(gettext("%(number)s ha"), { number: figure(m2 / 1e4, 1) });
  return fill(gettext("%(number)s km²"), { number: figure(m2 / 1e6, m2 < 1e8 ? 2 : 0) });
}

export function distance(metres) {
  if (inMiles()) return imperialDistance(metres);
  if (metres < 1000) return fill(gettext("%(number)s m"), { number: figure(metres, 0) });
  return fill(gettext("%(number)s km"), { number: figure(metres / 1000, metres < 1e5 ? 1 : 0) });
}

/** "3 hours ago" */
export function ago(time) {
  const minutes = (Date.now() - new Date(time)) / 60_000;
  const [count, unit] = minutes < 60 ? [minutes, "minute"] : minutes < 1440 ? [minutes / 60, "hour"] : [minutes / 1440, "day"];
  return new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.floor(count), unit);
}

/** "10 minutes" */
export function duration(seconds) {
  const [count, unit] = seconds < 60 ? [seconds, "second"] : [Math.round(seconds / 60), "minute"];
  return count.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay: "long" });
}
