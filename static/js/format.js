// Figures as a player reads them, in the page's language.

const figure = (value, digits) => value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: digits });

/** Fills the %(name)s places of a translated sentence. */
export const fill = (sentence, values) => interpolate(sentence, values, true);

export function area(m2) {
  if (m2 < 1e4) return fill(gettext("%(number)s m²"), { number: figure(m2, 0) });
  if (m2 < 1e6) return fill(gettext("%(number)s ha"), { number: figure(m2 / 1e4, 1) });
  return fill(gettext("%(number)s km²"), { number: figure(m2 / 1e6, m2 < 1e8 ? 2 : 0) });
}

export function distance(metres) {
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
