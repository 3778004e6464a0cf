// A whole panel on a canvas: title, legend, axes and marks.

import { paintLegend } from "./legend.js";
import { paintMark } from "./marks.js";
import { color, font } from "./palette.js";

// Canvases slow down or give up on coordinates far outside themselves.
const FAR = 1e5;

/**
 * @typedef {object} Plot How a painted panel maps its units to CSS pixels, and back.
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y
 * @property {(x: number, y: number) => {x: number, y: number}} valueAt kept within the axes
 * @property {(x: number, y: number) => boolean} contains
 * @property {number} width
 * @property {number} height
 */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Panel} panel
 * @param {number} width
 * @param {number} height
 * @returns {Plot}
 */
export function paintPanel(pen, panel, width, height) {
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.font = font(13, true);
  pen.textAlign = "left";
  pen.fillStyle = color("ink");
  pen.fillText(panel.title, 4, 11, width - 8);
  const title = panel.title ? 22 : 0;
  let top = title + paintLegend(pen, panel.marks, title, width) + 10;

  pen.font = font(11);
  const widest = Math.max(0, ...panel.y.ticks.map(([, text]) => pen.measureText(text).width));
  const yGutter = gutter(panel.y, widest + 6);
  const room = { width: Math.max(width - yGutter - 14, 1), height: Math.max(height - top - gutter(panel.x, 16), 1) };
  const wide = panel.shape ? Math.min(room.width, room.height * panel.shape) : room.width;
  const tall = panel.shape ? wide / panel.shape : room.height;
  const left = yGutter + (room.width - wide) / 2;
  top += Math.min((room.height - tall) / 2, 8);

  const [x, y] = [scale(panel.x, left, wide), scale(panel.y, top + tall, -tall)];
  const plot = { x: x.place, y: y.place };
  paintAxes(pen, panel, plot, { left, top, wide, tall, yGutter });
  for (const mark of panel.marks) {
    // Points and words may straddle the frame, so that one lying on an axis is seen whole.
    const spill = { Points: 6, Handles: 12, Labels: 14 }[/** @type {string} */ (mark.type)] ?? 0.5;
    pen.save();
    pen.beginPath();
    pen.rect(left - spill, top - spill, wide + 2 * spill, tall + 2 * spill);
    pen.clip();
    paintMark(pen, mark, plot);
    pen.restore();
  }
  return {
    ...plot,
    width: wide,
    height: tall,
    valueAt: (across, down) => ({ x: x.value(across), y: y.value(down) }),
    contains: (across, down) => across >= left && across <= left + wide && down >= top && down <= top + tall,
  };
}

/** @type {(axis: Axis, forTicks: number) => number} */
const gutter = (axis, forTicks) => 6 + (axis.ticks.length ? forTicks : 0) + (axis.label ? 18 : 0);

/**
 * @param {Axis} axis
 * @param {number} start
 * @param {number} length
 */
function scale(axis, start, length) {
  const [warp, unwarp] = axis.log ? [Math.log, Math.exp] : [Number, Number];
  const [low, span] = [warp(axis.low), warp(axis.high) - warp(axis.low)];
  return {
    place: (/** @type {number} */ value) =>
      Math.min(Math.max(start + ((warp(value) - low) / span) * length, -FAR), FAR),
    value: (/** @type {number} */ place) => unwarp(low + span * Math.min(Math.max((place - start) / length, 0), 1)),
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Panel} panel
 * @param {import("./marks.js").Scale} plot
 * @param {{left: number, top: number, wide: number, tall: number, yGutter: number}} box
 */
function paintAxes(pen, panel, plot, { left, top, wide, tall, yGutter }) {
  const bottom = top + tall;
  pen.fillStyle = pen.strokeStyle = color("faint");
  for (const [value] of panel.x.ticks) pen.fillRect(Math.round(plot.x(value) - 0.5), top, 1, tall);
  for (const [value] of panel.y.ticks) pen.fillRect(left, Math.round(plot.y(value) - 0.5), wide, 1);
  pen.lineWidth = 1;
  if (panel.x.ticks.length || panel.y.ticks.length) pen.strokeRect(left, top, wide, tall);

  pen.fillStyle = color("lettering");
  pen.textAlign = "right";
  for (const [value, text] of spaced(panel.y.ticks, tall, 13)) pen.fillText(text, left - 6, plot.y(value));
  pen.textAlign = "center";
  const widest = Math.max(0, ...panel.x.ticks.map(([, text]) => pen.measureText(text).width));
  for (const [value, text] of spaced(panel.x.ticks, wide, widest + 5)) {
    pen.fillText(text, Math.min(plot.x(value), left + wide + 14 - pen.measureText(text).width / 2), bottom + 12);
  }

  pen.font = font(12);
  pen.fillText(panel.x.label, left + wide / 2, bottom + gutter(panel.x, 16) - 11, wide + 24);
  pen.save();
  pen.translate(left - yGutter + 11, top + tall / 2);
  pen.rotate(-Math.PI / 2);
  pen.fillText(panel.y.label, 0, 0, tall + 30);
  pen.restore();
}

/**
 * Every tick's label, or every second or third where they would collide.
 * @param {Axis["ticks"]} ticks
 * @param {number} length
 * @param {number} each
 */
function spaced(ticks, length, each) {
  const stride = Math.ceil(((ticks.length - 0.5) * each) / length);
  const zero = Math.max(
    0,
    ticks.findIndex(([value]) => value === 0),
  );
  return ticks.filter((_, index) => (index - zero) % stride === 0);
}
