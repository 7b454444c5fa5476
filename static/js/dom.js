// Building the page without HTML strings, so that what players typed stays text.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = new URL("../img/icons.svg", import.meta.url);

export const byId = (id) => document.getElementById(id);

/** What the template passed with json_script. */
export const pageData = (id) => JSON.parse(byId(id).textContent);

/** A new element. Strings among the children become text; null, undefined and false are left out. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${ICONS}#${name}`);
  return svg;
}

/** Leaves equal text alone, or a screen reader would announce it again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
