// The final map and the score as one picture. It has no player's name and no streets, so it can be passed round.

import { L } from "../basemap.js";
import { element } from "../dom.js";
import { area } from "../format.js";
import { landAt } from "./frames.js";
import { ranked } from "./scores.js";
import { fillOf } from "./timelapse.js";

const [WIDTH, HEIGHT, MARGIN] = [1600, 1000, 60];
const SIDE = HEIGHT - 2 * MARGIN;
const COLUMN = HEIGHT + 20;
const [PAPER, GROUND, INK, MUTED] = ["#f7f4ed", "#fffefb", "#1c2330", "#565e6c"];

export async function savePicture(match, film) {
  const canvas = element("canvas", { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d");
  context.fillStyle = PAPER;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  drawMap(context, match, landAt(film, film.frames.length - 1));
  drawScore(context, match);
  const href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  element("a", { href, download: `${match.name}.png` }).click();
}

function drawMap(context, { field, no_go: noGo, teams }, held) {
  const flat = (corner) => L.CRS.EPSG3857.latLngToPoint(L.latLng(corner), 20);
  const bounds = L.bounds(field.map(flat));
  const scale = SIDE / Math.max(bounds.getSize().x, bounds.getSize().y);
  const pathOf = (rings) => {
    const path = new Path2D();
    for (const ring of rings) {
      ring.forEach((corner, index) => {
        const { x, y } = flat(corner).subtract(bounds.getCenter()).multiplyBy(scale).add([HEIGHT / 2, HEIGHT / 2]);
        if (index) path.lineTo(x, y);
        else path.moveTo(x, y);
      });
      path.closePath();
    }
    return path;
  };
  const paint = (rings, style) => {
    context.fillStyle = style;
    context.fill(pathOf(rings));
  };
  paint([field], GROUND);
  for (const team of teams) paint(held.get(team.id) ?? [], fillOf(team));
  for (const ring of noGo) paint([ring], `${MUTED}55`);
  Object.assign(context, { strokeStyle: INK, lineWidth: 3, lineJoin: "round" });
  context.stroke(pathOf([field]));
}

function drawScore(context, { name, teams, starts_at: start }) {
  const right = WIDTH - MARGIN;
  const write = (text, x, y, { size, colour = INK, align = "left", room = right - x }) => {
    Object.assign(context, { font: `700 ${size}px ${getComputedStyle(document.body).fontFamily}`, fillStyle: colour, textAlign: align });
    context.fillText(text, x, y, room);
  };
  write(name, COLUMN, 120, { size: 56 });
  const day = start ? new Date(start).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" }) : "";
  write(day, COLUMN, 170, { size: 28, colour: MUTED });
  const step = Math.min(84, 680 / teams.length);
  ranked(teams).forEach((team, index) => {
    const y = 260 + index * step;
    write(String(team.rank), COLUMN, y, { size: 32, colour: MUTED });
    context.fillStyle = fillOf(team);
    context.fillRect(COLUMN + 48, y - 30, 36, 36);
    write(team.name, COLUMN + 100, y, { size: 34, room: 250 });
    write(area(team.area_m2), right, y, { size: 34, align: "right", room: 160 });
  });
  write("Jintori", right, HEIGHT - 40, { size: 28, colour: MUTED, align: "right", room: 160 });
}
