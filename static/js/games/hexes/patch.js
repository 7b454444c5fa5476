// The cells of one parcel that show on one tile, and paths over them.

import { plotOf } from "./plots.js";

export class Patch {
  constructor(pen, mesh, bits, area, areas) {
    Object.assign(this, { context: pen.context, scale: pen.scale, mesh, bits, areas, plot: plotOf(area) });
    [this.left, this.top] = pen.pixel(mesh.origin);
    this.edge = mesh.edge * pen.scale;
  }

  /** The visible bits of "land", "shield" or "zone", by side. */
  bySide(kind) {
    const groups = new Map();
    for (const bit of this.bits) {
      const side = this.plot[kind][bit];
      if (side !== undefined) (groups.get(side) ?? groups.set(side, []).get(side)).push(bit);
    }
    return groups;
  }

  traceCells(bits) {
    const { context, mesh: { first, count, x, y } } = this;
    context.beginPath();
    for (const bit of bits) {
      context.moveTo(this.#x(x[first[bit]]), this.#y(y[first[bit]]));
      for (let corner = first[bit] + 1; corner < first[bit] + count[bit]; corner++) context.lineTo(this.#x(x[corner]), this.#y(y[corner]));
    }
  }

  /** Every edge, once: of the two cells that share it, from the one that runs along it eastward. */
  traceGrid(bits) {
    const { first, count, x, y } = this.mesh;
    this.context.beginPath();
    for (const bit of bits) {
      for (let edge = first[bit]; edge < first[bit] + count[bit]; edge++) {
        const next = this.mesh.end(bit, edge);
        if (x[next] > x[edge]) this.#segment(x[edge], y[edge], x[next], y[next]);
      }
    }
  }

  /** The edges beyond which `holds(plot, bit)` is false, moved `inset` pixels inward so that two neighbours both show. */
  traceBorder(bits, holds, inset) {
    const { first, x, y, centreX, centreY } = this.mesh;
    const share = inset / (this.edge * Math.sin(Math.PI / 3));
    const open = [];
    this.context.beginPath();
    for (const bit of bits) {
      const [start, count] = [first[bit], this.mesh.count[bit]];
      for (let k = 0; k < count; k++) open[k] = !this.#across(bit, start + k, holds);
      // Edges that follow each other make one line, since its ends cost more to draw than its corners.
      const gap = Math.max(0, open.lastIndexOf(false, count - 1));
      for (let turn = 0; turn < count; turn++) {
        const k = (gap + turn) % count;
        if (!open[k]) continue;
        // An end moves to the centre where the border turns round this cell, and else along the edge that it meets.
        const [before, next] = [(k + count - 1) % count, (k + 1) % count];
        const [a, b, c, d] = [start + before, start + k, start + next, start + ((k + 2) % count)];
        if (!turn || !open[before]) {
          this.context.moveTo(
            this.#x(x[b] + ((open[before] ? centreX[bit] : x[a]) - x[b]) * share),
            this.#y(y[b] + ((open[before] ? centreY[bit] : y[a]) - y[b]) * share),
          );
        }
        this.context.lineTo(
          this.#x(x[c] + ((open[next] ? centreX[bit] : x[d]) - x[c]) * share),
          this.#y(y[c] + ((open[next] ? centreY[bit] : y[d]) - y[c]) * share),
        );
      }
    }
  }

  /** A line from each centre to the middle of every edge beyond which `holds(plot, bit)`. */
  traceLinks(bits, holds) {
    const { first, count, x, y, centreX, centreY } = this.mesh;
    this.context.beginPath();
    for (const bit of bits) {
      const edges = Array.from({ length: count[bit] }, (_, k) => first[bit] + k);
      const linked = edges.map((edge) => this.#across(bit, edge, holds));
      const widths = edges.map((edge) => Math.abs(x[this.mesh.end(bit, edge)] - x[edge]));
      const widest = Math.max(...widths) * 0.999;
      edges.forEach((edge, k) => {
        // Three cells that all touch would make a truss, so its most upright line is left out.
        const spare = widths[k] > widest && (linked.at(k - 1) || linked[(k + 1) % edges.length]);
        const end = this.mesh.end(bit, edge);
        if (linked[k] && !spare) this.#segment(centreX[bit], centreY[bit], (x[edge] + x[end]) / 2, (y[edge] + y[end]) / 2);
      });
    }
  }

  /** A bead on each cell: round, or with this many corners. */
  traceBeads(bits, radius, corners) {
    this.context.beginPath();
    for (const bit of bits) {
      const [x, y] = [this.#x(this.mesh.centreX[bit]), this.#y(this.mesh.centreY[bit])];
      if (!corners) {
        this.context.moveTo(x + radius, y);
        this.context.arc(x, y, radius, 0, 2 * Math.PI);
        continue;
      }
      const reach = radius * Math.sqrt((2 * Math.PI) / corners / Math.sin((2 * Math.PI) / corners));
      for (let k = 0; k <= corners; k++) {
        const angle = (2 * Math.PI * k) / corners;
        this.context[k ? "lineTo" : "moveTo"](x + reach * Math.sin(angle), y - reach * Math.cos(angle));
      }
    }
  }

  #across(bit, edge, holds) {
    if (this.mesh.across[edge] >= 0) return holds(this.plot, this.mesh.across[edge]);
    const other = this.mesh.beyond(bit, edge);
    const area = this.areas.get(other.parcel);
    return area ? holds(plotOf(area), other.bit) : false;
  }

  #segment(fromX, fromY, toX, toY) {
    this.context.moveTo(this.#x(fromX), this.#y(fromY));
    this.context.lineTo(this.#x(toX), this.#y(toY));
  }

  #x(local) {
    return this.left + local * this.scale;
  }

  #y(local) {
    return this.top + local * this.scale;
  }
}
