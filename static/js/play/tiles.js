// Canvas tiles that a game paints a little at a time, so that no amount of land makes the map stutter.

import { L } from "../basemap.js";
import { element } from "../dom.js";
import { watchMotion } from "./motion.js";
import { Frame, Pen, TILE } from "./pen.js";

const DENSITY = devicePixelRatio > 1 ? 2 : 1;
const MOVING_BUDGET_MS = 3;
const RESTING_BUDGET_MS = 8;
const LATE_MS = 7;
const SLOW_FRAME_MS = 30;
const LONGEST_BUDGET_MS = 150;

const blankTile = () => element("canvas", { width: TILE * DENSITY, height: TILE * DENSITY });

export class PaintedTiles extends L.GridLayer {
  #game;
  #areas;
  #frames = new Map();
  #stale = new Set();
  #work = null;
  #moving;
  // Painted out of sight and shown when whole. In memory, not on the GPU, so that a read makes the work happen now.
  #easel = blankTile().getContext("2d", { willReadFrequently: true });

  constructor(game, areas) {
    super({ className: "land", updateWhenIdle: false, updateWhenZooming: false, keepBuffer: 1, zIndex: 3 });
    this.#game = game;
    this.#areas = areas;
    this.on("tileunload", ({ tile }) => {
      this.#frames.delete(tile);
      this.#stale.delete(tile);
      // Safari counts a canvas's memory until it is collected, and then refuses new ones.
      tile.getContext("bitmaprenderer").transferFromImageBitmap(null);
    });
  }

  onAdd(map) {
    this.#moving = watchMotion(map);
    super.onAdd(map);
  }

  createTile(coords, done) {
    const tile = blankTile();
    this.#frames.set(tile, { coords, frame: new Frame(coords), done });
    this.#mark(tile);
    return tile;
  }

  /** Paints again the tiles that an area may show on, or all of them. */
  repaint(area) {
    for (const [tile, { frame }] of this.#frames) {
      if (!area || (this.#game.touches?.(area, frame) ?? true)) this.#mark(tile);
    }
  }

  #mark(tile) {
    this.#stale.add(tile);
    if (this.#work) return;
    this.#work = this.#paintStale();
    this.getContainer().ariaBusy = true;
    this.#sliceNextFrame();
  }

  /** On a moving map a frame that is already late is passed over, though never two in a row. */
  #sliceNextFrame(mayPass = true) {
    const asked = performance.now();
    requestAnimationFrame((due) => {
      const now = performance.now();
      if (mayPass && this.#moving() && now - due > LATE_MS) this.#sliceNextFrame(false);
      else this.#slice(now - asked);
    });
  }

  #slice(waited) {
    // Where frames are slow to come, a map at rest paints for as long as it waited, or its land would take an age.
    const resting = waited > SLOW_FRAME_MS ? Math.min(waited, LONGEST_BUDGET_MS) : RESTING_BUDGET_MS;
    const until = performance.now() + (this.#moving() ? MOVING_BUDGET_MS : resting);
    do {
      if (this.#work.next().done) {
        this.#work = null;
        this.getContainer().ariaBusy = false;
        return;
      }
      // The browser puts off drawing until the pixels are wanted, which would hide its cost from the budget.
      this.#easel.getImageData(0, 0, 1, 1);
    } while (performance.now() < until);
    this.#sliceNextFrame();
  }

  *#paintStale() {
    for (const tile of this.#stale) {
      this.#stale.delete(tile);
      const entry = this.#frames.get(tile);
      this.#easel.setTransform(DENSITY, 0, 0, DENSITY, 0, 0);
      this.#easel.clearRect(0, 0, TILE, TILE);
      for (const _ of this.#game.paint(new Pen(entry.coords, this.#easel, DENSITY, this.#areas.sides))) {
        yield;
        if (!this.#frames.has(tile)) break;
      }
      if (!this.#frames.has(tile)) continue;
      // The pixels are copied at this call, so the easel is free for the next tile.
      createImageBitmap(this.#easel.canvas).then((picture) => this.#show(tile, picture));
      yield;
    }
  }

  #show(tile, picture) {
    const entry = this.#frames.get(tile);
    if (!entry) return picture.close();
    // With no GPU, a tile that had a 2D context of its own would be copied again for every frame.
    tile.getContext("bitmaprenderer").transferFromImageBitmap(picture);
    entry.done?.(null, tile);
    entry.done = null;
  }
}
