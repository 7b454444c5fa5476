// The pieces of the editor's bench.

import { element } from "../dom.js";
import { dress } from "../play/colours.js";

export const note = (text, tone = "") => element("p", { className: `note ${tone}` }, text);
export const chip = (onclick, ...label) => element("button", { type: "button", className: "secondary small", onclick }, ...label);
export const swatch = ({ key, colour }) => dress(element("span", { className: "swatch" }), key, colour);

const link = (href, text) => (href ? element("a", { href }, text) : text);
const small = (...words) => element("small", {}, ...words);

/** Who loses and gains what. */
export function outcome({ rows, notes, pieces, trails }) {
  const headings = { land: gettext("Land"), pieces, trail: trails };
  const columns = Object.keys(headings).filter((column) => rows.some((row) => row[column]));
  const line = (tag, first, cells) => element("tr", {}, element("th", {}, ...first), ...cells.map((cell) => element(tag, {}, cell)));
  const table = element(
    "table",
    { className: "outcome" },
    element("thead", {}, line("th", [gettext("Side")], columns.map((column) => headings[column]))),
    element("tbody", {}, ...rows.map((row) => line("td", [swatch(row), " ", row.name], columns.map((column) => row[column])))),
  );
  return [rows.length > 0 && table, ...notes.map((text) => note(text))];
}

export function editLine(edit, button) {
  const title = element("b", {}, link(edit.url, `${edit.id}. ${edit.title}`));
  const facts = [edit.by, edit.at, !edit.stands && edit.state].filter(Boolean).join(" · ");
  return element("li", {}, element("span", {}, title, " ", edit.reason, small(facts)), button);
}

export function historyLine({ at, title, before, after, by, by_url, edit_url, reason }) {
  const [from, to] = [before, after].map((side) => side?.name ?? gettext("nobody"));
  const passage = interpolate(gettext("From %(from)s to %(to)s"), { from, to }, true);
  const words = [element("b", {}, link(edit_url, title)), " ", reason, element("div", {}, passage), small(link(by_url, by), by && " · ", at)];
  return element("li", {}, element("span", {}, ...words));
}

export const orElse = (lines, text) => (lines.length ? lines : [element("li", { className: "muted" }, text)]);
