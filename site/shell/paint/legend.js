// The legend: a small sample of each labelled mark, in rows that wrap.

import { at, count, paintMark } from "./marks.js";
import { color, font } from "./palette.js";

const ROW = 18;
const SAMPLE = 16;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Mark[]} marks
 * @param {number} top
 * @param {number} width
 * @returns {number} the height taken
 */
export function paintLegend(pen, marks, top, width) {
  const labelled = marks.filter(
    (mark, index) => mark.label && marks.findIndex(({ label }) => label === mark.label) === index,
  );
  let [x, y] = [4, top + ROW / 2];
  pen.font = font(11.5);
  pen.textAlign = "left";
  pen.fillStyle = color("lettering");
  for (const mark of labelled) {
    const label = mark.label ?? "";
    const needed = SAMPLE + 5 + pen.measureText(label).width;
    if (x > 4 && x + needed > width) [x, y] = [4, y + ROW];
    paintMark(pen, sample(mark), { x: (value) => x + value * SAMPLE, y: (value) => y - value * 5 });
    pen.fillText(label, x + SAMPLE + 5, y);
    x += needed + 12;
  }
  return labelled.length ? y + ROW / 2 - top : 0;
}

/** @type {(mark: Mark) => Mark} */
function sample(mark) {
  const grid = (/** @type {number[]} */ ...corners) => Object.assign(Float64Array.from(corners), { columns: 4 });
  switch (mark.type) {
    case "Points":
      return { ...mark, x: 0.5, y: 0, size: 4, alpha: 1 };
    case "Line":
      return { ...mark, x: [0, 1], y: [0, 0], width: Math.min(mark.width, 2.5), alpha: Math.max(mark.alpha, 0.6) };
    case "Segments":
      return { ...mark, x0: 0, y0: 0, x1: 1, y1: 0, width: 2, alpha: 1 };
    case "Polygons": {
      const alpha = Math.max(count(mark.alpha) && at(mark.alpha, 0), 0.25);
      return { ...mark, x: grid(0.1, 0.9, 0.9, 0.1), y: grid(-1, -1, 1, 1), shade: null, alpha };
    }
    default:
      return mark;
  }
}
