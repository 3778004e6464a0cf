// Colours by name, from the style sheet, so that pictures follow the theme.

import { course } from "../course.js";
import { make } from "../dom.js";

/** @type {Map<string, string>} */
const colors = new Map();
/** @type {Map<string, Uint8ClampedArray>} */
const ramps = new Map();

/** Has a `change` event whenever the colours do. */
export const theme = new EventTarget();
for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) {
  matchMedia(query).addEventListener("change", () => {
    colors.clear();
    ramps.clear();
    theme.dispatchEvent(new Event("change"));
  });
}

// Only an element can turn a system colour, such as CanvasText, into numbers.
const probe = document.body.appendChild(make("span", { hidden: true, class: "palette" }));

/** @param {string} name */
export function color(name) {
  let found = colors.get(name);
  if (found) return found;
  probe.style.color = `var(--${CSS.escape(name)})`;
  found = getComputedStyle(probe).color;
  colors.set(name, found);
  return found;
}

/**
 * Red, green, blue and opacity for each of 256 levels.
 * @param {string} name
 */
export function ramp(name) {
  let table = ramps.get(name);
  if (table) return table;
  table = new Uint8ClampedArray(1024);
  const stops = course.ramps[name].map(([place, hue, alpha]) => {
    const channels = (color(hue).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
    return { place, channels: [...channels, alpha * 255] };
  });
  for (let level = 0; level < 256; level++) {
    const upper = Math.max(
      1,
      stops.findIndex(({ place }) => place >= level / 255),
    );
    const [from, to] = [stops[upper - 1], stops[upper]];
    const share = (level / 255 - from.place) / (to.place - from.place);
    table.set(
      from.channels.map((start, channel) => start + share * (to.channels[channel] - start)),
      level * 4,
    );
  }
  ramps.set(name, table);
  return table;
}

/** @type {(name: string, share: number) => string} one colour of a ramp */
export function shade(name, share) {
  const level = 4 * Math.round(255 * Math.min(Math.max(share, 0), 1));
  const table = ramp(name);
  return `rgba(${table[level]},${table[level + 1]},${table[level + 2]},${table[level + 3] / 255})`;
}

/** @type {(size: number, bold?: boolean) => string} */
export const font = (size, bold = false) => `${bold ? 600 : 400} ${size}px system-ui, sans-serif`;
