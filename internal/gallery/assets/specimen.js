// Runs an object in its rule and on its grid, and draws it.
"use strict";

// A cell is one number, so that a generation is a Set.
const ROW = 2 ** 26, CENTRE = ROW / 2;
const cellAt = (x, y) => (y + CENTRE) * ROW + x + CENTRE;
const xOf = (cell) => (cell % ROW) - CENTRE;
const yOf = (cell) => Math.floor(cell / ROW) - CENTRE;

const GROWTH_GENERATIONS = 1200; // then a growing pattern starts again
const SURVEY_CELLS = 4000; // spent looking ahead for the box that holds every phase
const WHOLE_GRID_SIDE = 48; // a larger grid is cropped to its live cells

function cellsOf(deltas = []) {
  const cells = new Set();
  for (let i = 0, x = 0, y = 0; i < deltas.length; i += 2) cells.add(cellAt((x += deltas[i]), (y += deltas[i + 1])));
  return cells;
}

// Each live cell sets its bit in the nine neighbourhoods that it is part of.
function step(cells, { table, width, height, wrap }) {
  const neighbourhoods = new Map();
  for (const cell of cells) {
    const cellX = xOf(cell), cellY = yOf(cell);
    for (let bit = 0; bit < 9; bit++) {
      let x = cellX + 1 - (bit % 3), y = cellY + 1 - Math.floor(bit / 3);
      if (wrap) {
        x = (x + width) % width;
        y = (y + height) % height;
      } else if (width && (x < 0 || y < 0 || x >= width || y >= height)) {
        continue;
      }
      const at = cellAt(x, y);
      neighbourhoods.set(at, neighbourhoods.get(at) | (1 << bit));
    }
  }
  const next = new Set();
  for (const [cell, neighbourhood] of neighbourhoods) if (table[neighbourhood] === "1") next.add(cell);
  return next;
}

class Specimen {
  static colours = {};
  frames = 0;

  constructor(object, canvas) {
    const { cells, stator, shift = [0, 0] } = zoo.details(object);
    Object.assign(this, { object, canvas, shift, start: cellsOf(cells), stator: cellsOf(stator) });
    this.loop = object.kind === "growth" ? GROWTH_GENERATIONS : object.period;
    this.moves = this.start.size > 0 && object.kind !== "still";
    this.box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    this.rewind();
    for (let spent = 0; this.moves && this.generation < this.loop - 1 && spent < SURVEY_CELLS; spent += this.cells.size) {
      this.advance();
    }
    this.rewind();
  }

  rewind() {
    this.generation = 0;
    this.cells = this.start;
    this.widen();
  }

  advance() {
    if (++this.generation >= this.loop) return this.rewind();
    this.cells = step(this.cells, this.object.universe);
    this.widen();
  }

  // The view follows a spaceship, so the grid slides by and the loop has no jump.
  travel() {
    return this.shift.map((cells) => (cells * this.generation) / (this.loop || 1));
  }

  widen() {
    const [dx, dy] = this.travel(), box = this.box;
    for (const cell of this.cells) {
      const x = xOf(cell) - dx, y = yOf(cell) - dy;
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + 1);
      box.bottom = Math.max(box.bottom, y + 1);
    }
  }

  view() {
    const { width, height } = this.object.universe;
    return width && Math.max(width, height) <= WHOLE_GRID_SIDE ? { left: 0, top: 0, right: width, bottom: height } : this.box;
  }

  draw() {
    const { canvas } = this, pen = canvas.getContext("2d"), { colours } = Specimen;
    const width = Math.round(canvas.clientWidth * devicePixelRatio), height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    if (!width || !height) return;
    if (!this.start.size) {
      Object.assign(pen, { fillStyle: colours.dot, font: `${height / 2}px serif`, textAlign: "center", textBaseline: "middle" });
      return pen.fillText(this.object.kind === "growth" ? "∞" : "?", width / 2, height / 2);
    }
    const view = this.view(), [dx, dy] = this.travel();
    let size = Math.min(width / (view.right - view.left + 2), height / (view.bottom - view.top + 2), height / 9);
    if (size > 2) size = Math.floor(size);
    // The pixel of the cell (0, 0).
    const x0 = Math.round(width / 2 - ((view.left + view.right) / 2 + dx) * size);
    const y0 = Math.round(height / 2 - ((view.top + view.bottom) / 2 + dy) * size);
    // A spaceship of period 1 would seem to stand still, so its grid slides by in thirds of a step.
    const third = this.loop === 1 ? this.frames++ % 3 : 0;
    const [slideX, slideY] = this.shift.map((cells) => Math.round((cells * size * third) / 3));
    this.drawGrid(pen, x0 - slideX, y0 - slideY, size);

    const gap = size >= 5 ? Math.max(1, Math.round(size / 12)) : 0, side = Math.max(devicePixelRatio, size - gap);
    for (const cell of this.cells) {
      const x = x0 + xOf(cell) * size + (gap >> 1), y = y0 + yOf(cell) * size + (gap >> 1);
      pen.fillStyle = this.moves && !this.stator.has(cell) ? colours.rotor : colours.stator;
      pen.beginPath();
      pen.roundRect(x, y, side, side, gap * 2);
      pen.fill();
    }
  }

  drawGrid(pen, x0, y0, size) {
    const { width, height, wrap } = this.object.universe, { canvas } = this, { colours } = Specimen;
    if (size >= 6 * devicePixelRatio) {
      const dot = Math.max(2, Math.round(size / 9));
      const within = (origin, pixels, cells) => {
        const first = Math.floor(-origin / size), last = Math.ceil((pixels - origin) / size);
        return cells ? [Math.max(0, first), Math.min(cells, last)] : [first, last];
      };
      const [left, right] = within(x0, canvas.width, width), [top, bottom] = within(y0, canvas.height, height);
      pen.fillStyle = colours.dot;
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) pen.fillRect(x0 + x * size + ((size - dot) >> 1), y0 + y * size + ((size - dot) >> 1), dot, dot);
      }
    }
    if (width) {
      const thick = Math.max(2, Math.round(size / 8));
      Object.assign(pen, { strokeStyle: colours.faint, lineWidth: thick });
      pen.setLineDash(wrap ? [2 * thick, 2 * thick] : []);
      pen.strokeRect(x0 - thick, y0 - thick, width * size + 2 * thick, height * size + 2 * thick);
    }
  }

  // Short periods run slowly enough to follow, and long ones quickly enough to finish.
  tick(ticks) {
    const every = this.loop <= 3 ? 6 : this.loop <= 16 ? 3 : this.loop <= 100 ? 2 : 1;
    if (!this.moves || ticks % every) return;
    this.advance();
    this.draw();
  }
}
