// What a screen reader is told about a lab: what has changed, once things have come to rest. Play is silent.

import { find } from "../dom.js";
import { announce } from "./status.js";

const REST = 350;

export const isPlaying = () => find("#play").classList.contains("playing");

/**
 * A screen reader speaks each change to the element in focus, so that one waits for Play to stop.
 * @type {(element: Element, attribute: string, text: string) => void}
 */
export function describe(element, attribute, text) {
  if (element === document.activeElement && isPlaying()) return;
  if (element.getAttribute(attribute) !== text) element.setAttribute(attribute, text);
}

/** @returns {(message: string, frame: Frame) => void} */
export function narrator() {
  /** @type {string[] | undefined} */
  let heard;
  let timer = 0;
  return (message, { readouts, stage }) => {
    clearTimeout(timer);
    const state = [
      ...readouts.map(({ label, value }) => `${label} ${value}.`),
      ...stage.map((block) => (block.type === "Panel" ? block.description : "")),
    ];
    // The opening picture is there to be read, and is not news.
    heard ??= state;
    if (isPlaying()) return;
    timer = window.setTimeout(() => {
      const news = [message, ...state].filter((sentence) => sentence && !heard?.includes(sentence));
      heard = [message, ...state];
      if (news.length) announce(news.join(" "));
    }, REST);
  };
}

/**
 * Where something is, in the words of a panel's axes.
 * @type {(panel: Panel, point: {x: number, y: number}) => string}
 */
export function placeInWords(panel, point) {
  /** @type {(axis: Axis, value: number, direction: string) => string} */
  const along = ({ label, ticks, named }, value, direction) => {
    const name = (ticks.length && label) || direction;
    if (!named || !ticks.length) return `${name}: ${Number(Number(value.toFixed(9)).toPrecision(3))}`;
    const [place, text] = ticks.reduce((best, tick) =>
      Math.abs(tick[0] - value) < Math.abs(best[0] - value) ? tick : best,
    );
    return `${name}: ${Math.abs(place - value) < 1e-6 ? "" : "near "}${text}`;
  };
  return `${along(panel.x, point.x, "across")}; ${along(panel.y, point.y, "up")}`;
}
