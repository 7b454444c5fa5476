// The picture that a player shares. It is given land and words alone, so it can show no route and no doorstep,
// and it has no streets by which to place the land.

const [WIDTH, HEIGHT, MARGIN] = [1080, 1350, 80];
const FRAME = { x: 110, y: 440, width: 860, height: 690 };
const [NIGHT, PALE, MUTED] = ["#11151c", "#f7f4ed", "#a8b1c0"];

/** The rings of a GeoJSON polygon or multipolygon as [x, y], in their true shape and in the middle of a frame. */
export function fitted({ type, coordinates }, frame) {
  const rings = type === "Polygon" ? coordinates : coordinates.flat();
  const [firstLng, firstLat] = rings[0][0];
  const narrowing = Math.cos((firstLat * Math.PI) / 180);
  const flat = rings.map((ring) => ring.map(([lng, lat]) => [(((lng - firstLng + 540) % 360) - 180) * narrowing, -lat]));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    flat.flat().reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]),
  );
  const scale = Math.min(frame.width / (right - left), frame.height / (bottom - top));
  const place = ([x, y]) => [frame.x + frame.width / 2 + (x - (left + right) / 2) * scale, frame.y + frame.height / 2 + (y - (top + bottom) / 2) * scale];
  return flat.map((ring) => ring.map(place));
}

function pathOf(rings) {
  const path = new Path2D();
  for (const ring of rings) {
    path.moveTo(ring[0][0], ring[0][1]);
    for (const [x, y] of ring) path.lineTo(x, y);
    path.closePath();
  }
  return path;
}

const hexagon = (x, y, radius) => [0, 1, 2, 3, 4, 5].map((corner) => [x + radius * Math.sin((corner * Math.PI) / 3), y + radius * Math.cos((corner * Math.PI) / 3)]);

function honeycomb(radius) {
  const [across, cells] = [radius * Math.sqrt(3), []];
  for (let row = 0; row * radius * 1.5 < HEIGHT + radius; row++) {
    for (let x = (row % 2) * (across / 2); x < WIDTH + across; x += across) cells.push(hexagon(x, row * radius * 1.5, radius));
  }
  return pathOf(cells);
}

export function drawPoster({ land, colour }, { name, figure, caption, detail, credit = "" }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d");
  const { fontFamily } = getComputedStyle(document.body);
  function write(text, x, y, font, fillStyle, room = WIDTH - 2 * MARGIN) {
    Object.assign(pen, { font: `${font} ${fontFamily}`, fillStyle });
    pen.fillText(text, x, y, room);
  }

  const glow = pen.createRadialGradient(WIDTH / 2, 790, 0, WIDTH / 2, 790, 760);
  glow.addColorStop(0, `${colour}66`);
  glow.addColorStop(1, `${colour}00`);
  for (const fillStyle of [NIGHT, glow]) Object.assign(pen, { fillStyle }).fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(pen, { strokeStyle: "#ffffff0a", lineWidth: 2 }).stroke(honeycomb(44));

  const shape = pathOf(fitted(land, FRAME));
  Object.assign(pen, { fillStyle: colour, shadowColor: colour, shadowBlur: 60 }).fill(shape, "evenodd");
  Object.assign(pen, { shadowBlur: 0, strokeStyle: PALE, lineWidth: 5, lineJoin: "round" }).stroke(shape);

  write(name, MARGIN, 125, "600 44px", MUTED);
  write(figure, MARGIN, 280, "800 156px", PALE);
  write(caption, MARGIN, 355, "600 48px", MUTED);
  Object.assign(pen, { fillStyle: "#ff8562" }).fill(pathOf([hexagon(MARGIN + 26, 1243, 30)]));
  write("Jintori", MARGIN + 70, 1262, "750 54px", PALE);
  pen.textAlign = "right";
  write(credit, WIDTH - MARGIN, 1190, "400 30px", MUTED, 640);
  write(detail, WIDTH - MARGIN, 1236, "600 34px", PALE, 640);
  write(location.host, WIDTH - MARGIN, 1282, "400 30px", MUTED, 640);
  return canvas;
}
