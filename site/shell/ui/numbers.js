// The fold that has each picture in words and as a table. Python is asked only while it is open, and never during Play.

import { find, make, onChange, setText } from "../dom.js";
import { BlockRow } from "./blocks.js";
import { isPlaying } from "./speech.js";

const REST = 150;

/**
 * @param {HTMLDetailsElement} fold
 * @param {() => Promise<Reply>} ask
 * @returns {() => void} to call whenever the pictures change
 */
export function numbersFold(fold, ask) {
  const [when, list] = [find(".when", fold), find(".tables", fold)];
  /** @type {BlockRow[]} */
  const rows = [];
  let timer = 0;
  const show = onChange((/** @type {Block[][]} */ pictures) => {
    for (const row of rows.splice(pictures.length)) row.element.remove();
    pictures.forEach((blocks, index) => {
      (rows[index] ??= new BlockRow(list.appendChild(make("div")), () => {})).update(blocks);
    });
  });
  const refresh = () => {
    if (!fold.open) return;
    clearTimeout(timer);
    if (isPlaying()) return setText(when, "The tables wait until Play stops.");
    timer = window.setTimeout(async () => {
      const { numbers, say } = await ask();
      setText(when, numbers ? (say ?? "") : "The numbers could not be worked out.");
      show(numbers ?? []);
    }, REST);
  };
  fold.addEventListener("toggle", refresh);
  return refresh;
}
