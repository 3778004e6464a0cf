// Each kind of mark on a canvas.

import { course } from "../course.js";
import { color, font, ramp, shade } from "./palette.js";

/** @typedef {{x: (value: number) => number, y: (value: number) => number}} Scale */
/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {(numbers: Numbers, index: number) => number} */
export const at = (numbers, index) => (typeof numbers === "number" ? numbers : numbers[numbers.length > 1 ? index : 0]);

/** @param {Numbers[]} fields */
export function count(...fields) {
  const lengths = fields.map((field) => (typeof field === "number" ? 1 : field.length));
  return lengths.includes(0) ? 0 : Math.max(...lengths);
}

const scratch = document.createElement("canvas");

/** @type {(pen: Pen, width: number, dashed?: boolean) => void} */
function setStroke(pen, width, dashed = false) {
  pen.lineWidth = width;
  pen.setLineDash(dashed ? [3 * width, 2.5 * width] : []);
  pen.lineCap = dashed ? "butt" : "round";
}

/** @type {(pen: Pen, x: number, y: number, radius: number) => void} */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {{[Type in keyof Marks]: (pen: Pen, mark: Marks[Type], scale: Scale) => void}} */
const painters = {
  Points(pen, mark, scale) {
    const outline = course.shapes[mark.shape];
    pen.strokeStyle = color(mark.hollow ? mark.color : "paper");
    setStroke(pen, mark.hollow ? 1.5 : 0.75);
    for (let index = 0, total = count(mark.x, mark.y); index < total; index++) {
      const [x, y, size] = [scale.x(at(mark.x, index)), scale.y(at(mark.y, index)), at(mark.size, index)];
      pen.globalAlpha = at(mark.alpha, index);
      if (outline.length) {
        pen.beginPath();
        for (const [across, up] of outline) pen.lineTo(x + across * size, y - up * size);
        pen.closePath();
      } else circle(pen, x, y, size);
      if (!mark.hollow) pen.fill();
      pen.stroke();
    }
  },

  Line(pen, mark, scale) {
    setStroke(pen, mark.width, mark.dashed);
    pen.globalAlpha = mark.alpha;
    pen.beginPath();
    let lifted = true;
    for (let index = 0, total = count(mark.x, mark.y); index < total; index++) {
      const [x, y] = [scale.x(at(mark.x, index)), scale.y(at(mark.y, index))];
      if (lifted) pen.moveTo(x, y);
      else pen.lineTo(x, y);
      lifted = Number.isNaN(x + y);
    }
    pen.stroke();
  },

  Segments(pen, mark, scale) {
    // Segments that look alike go in one path, which is many times faster.
    const alike = typeof mark.width === "number" && typeof mark.alpha === "number" && !mark.arrow;
    pen.beginPath();
    for (let index = 0, total = count(mark.x0, mark.y0, mark.x1, mark.y1); index < total; index++) {
      const [x0, y0] = [scale.x(at(mark.x0, index)), scale.y(at(mark.y0, index))];
      const [x1, y1] = [scale.x(at(mark.x1, index)), scale.y(at(mark.y1, index))];
      const width = at(mark.width, index);
      const length = Math.hypot(x1 - x0, y1 - y0);
      const head = mark.arrow ? Math.min(5 + 2 * width, length * 0.7) : 0;
      const [across, down] = head ? [((x1 - x0) * head) / length, ((y1 - y0) * head) / length] : [0, 0];
      if (length && width > 0) {
        pen.moveTo(x0, y0);
        pen.lineTo(x1 - across, y1 - down);
      }
      if (alike && index < total - 1) continue;
      setStroke(pen, width, mark.dashed);
      pen.globalAlpha = at(mark.alpha, index);
      pen.stroke();
      pen.beginPath();
      if (!head) continue;
      pen.moveTo(x1, y1);
      pen.lineTo(x1 - across - down * 0.45, y1 - down + across * 0.45);
      pen.lineTo(x1 - across + down * 0.45, y1 - down - across * 0.45);
      pen.fill();
      pen.beginPath();
    }
  },

  Polygons(pen, mark, scale) {
    const corners = mark.x.columns;
    const [xs, ys] = [mark.x.map((value) => scale.x(value)), mark.y.map((value) => scale.y(value))];
    // Shaded neighbours overlap a little, which closes the hairline gaps between them more cheaply than an edge.
    const overlap = mark.shade && !mark.outline ? 1 : 0;
    setStroke(pen, 1);
    for (let index = 0, first = 0; first < xs.length; index++, first += corners) {
      pen.beginPath();
      for (let corner = 0; corner < corners; corner++) {
        const here = first + corner;
        let [x, y] = [xs[here], ys[here]];
        for (let side = -1; overlap && side <= 1; side += 2) {
          const next = first + ((corner + corners + side) % corners);
          const [across, down] = [xs[here] - xs[next], ys[here] - ys[next]];
          const stretch = overlap / (Math.sqrt(across * across + down * down) || 1);
          [x, y] = [x + stretch * across, y + stretch * down];
        }
        pen.lineTo(x, y);
      }
      if (mark.shade) pen.fillStyle = shade(mark.ramp, mark.shade[index]);
      else pen.globalAlpha = at(mark.alpha, index);
      pen.fill();
      if (!mark.outline) continue;
      pen.globalAlpha = 1;
      pen.closePath();
      pen.stroke();
    }
  },

  Images(pen, mark, scale) {
    const [total, rows, columns] = mark.shape;
    if (!total) return;
    // One row of padding above and below each image keeps smoothing from bleeding into its neighbours.
    const pixels = new ImageData(columns, total * (rows + 2));
    const [target, table] = [new Uint32Array(pixels.data.buffer), new Uint32Array(ramp(mark.ramp).buffer)];
    for (let index = 0, to = 0; index < total; index++) {
      for (let row = -1; row <= rows; row++) {
        const from = (index * rows + Math.min(Math.max(row, 0), rows - 1)) * columns;
        for (let column = 0; column < columns; column++) target[to++] = table[mark.values[from + column]];
      }
    }
    [scratch.width, scratch.height] = [pixels.width, pixels.height];
    scratch.getContext("2d")?.putImageData(pixels, 0, 0);
    pen.imageSmoothingEnabled = mark.smooth;
    pen.strokeStyle = color("muted");
    setStroke(pen, 1);
    for (let index = 0; index < total; index++) {
      const [x, y] = [scale.x(at(mark.x0, index)), scale.y(at(mark.y0, index))];
      const [width, height] = [scale.x(at(mark.x1, index)) - x, scale.y(at(mark.y1, index)) - y];
      pen.save();
      pen.transform(width, 0, 0, height, x, y);
      pen.drawImage(scratch, 0, index * (rows + 2) + 1, columns, rows, 0, 0, 1, 1);
      pen.restore();
      if (mark.outline) pen.strokeRect(x, y, width, height);
    }
  },

  Labels(pen, mark, scale) {
    const texts = [mark.text].flat();
    pen.font = font(mark.size, mark.bold);
    pen.textAlign = mark.align;
    pen.strokeStyle = color("paper");
    setStroke(pen, 3);
    for (let index = 0, total = texts.length && Math.max(count(mark.x, mark.y), texts.length); index < total; index++) {
      const text = texts[texts.length > 1 ? index : 0];
      const [x, y] = [scale.x(at(mark.x, index)) + mark.dx, scale.y(at(mark.y, index)) - mark.dy];
      pen.globalAlpha = 0.75;
      if (mark.color !== "paper") pen.strokeText(text, x, y);
      pen.globalAlpha = 1;
      pen.fillText(text, x, y);
    }
  },

  Handles(pen, mark, scale) {
    setStroke(pen, 1.25);
    for (let index = 0, total = mark.ring ? count(mark.x, mark.y) : 0; index < total; index++) {
      circle(pen, scale.x(at(mark.x, index)), scale.y(at(mark.y, index)), 10);
      pen.globalAlpha = 0.14;
      pen.fill();
      pen.globalAlpha = 1;
      pen.stroke();
    }
  },
};

/** @type {(pen: Pen, mark: Mark, scale: Scale) => void} */
export function paintMark(pen, mark, scale) {
  pen.save();
  if ("color" in mark) pen.fillStyle = pen.strokeStyle = color(mark.color);
  painters[mark.type](pen, /** @type {never} */ (mark), scale);
  pen.restore();
}
