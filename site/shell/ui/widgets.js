// One HTML control for each kind of setting.

import { button, make } from "../dom.js";
import { fileMessage, filePicker } from "./files.js";

/**
 * @typedef {{element: HTMLElement, show: (value: any) => void}} Widget
 * @typedef {(control: Control, change: (value: unknown, sliding?: boolean) => void) => Widget} Maker
 */

const LOG_STEPS = 200;
const MOST_SEGMENTS = 3;
const LONGEST_SEGMENTS = 34;
let made = 0;
const uniqueId = () => `control-${made++}`;

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @returns {(value: unknown) => void} shows a value, but never over what is being typed
 */
function unlessTyping(box) {
  let typing = false;
  // Typing that ends where it began brings no `change`.
  for (const event of ["input", "change", "blur"]) box.addEventListener(event, () => (typing = event === "input"));
  return (value) => typing || (box.value = String(value));
}

/** @type {Maker} */
function number(control, change) {
  const { low, high, log } = control;
  const id = uniqueId();
  const range = log ? { min: 0, max: LOG_STEPS, step: 1 } : { min: low, max: high, step: control.step };
  const slider = make("input", { type: "range", ...range, "aria-label": `${control.label} slider` });
  const box = make("input", { type: "number", id, min: low, max: high, step: control.whole ? 1 : "any" });
  const showInBox = unlessTyping(box);
  const show = (/** @type {number} */ value) => {
    slider.setAttribute("aria-valuetext", String(value));
    showInBox(value);
    // Several positions of a log slider round to one value. Moving it back to the first would trap the arrow keys.
    if (sliderValue() !== value)
      slider.value = String(log ? (LOG_STEPS * Math.log(value / low)) / Math.log(high / low) : value);
  };
  const sliderValue = () => {
    if (!log) return slider.valueAsNumber;
    const exact = Number((low * (high / low) ** (slider.valueAsNumber / LOG_STEPS)).toPrecision(2));
    return Math.min(Math.max(control.whole ? Math.round(exact) : exact, low), high);
  };
  slider.addEventListener("input", () => {
    show(sliderValue());
    change(sliderValue(), true);
  });
  box.addEventListener("change", () => change(box.value));
  return { element: make("div", { class: "number" }, make("label", { for: id }, control.label), slider, box), show };
}

/** @type {Maker} */
function choice(control, change) {
  /** @type {[string, string][]} */
  const options = control.options;
  const id = uniqueId();
  if (options.length > MOST_SEGMENTS || options.map(([, label]) => label).join("").length > LONGEST_SEGMENTS) {
    const select = make("select", { id }, ...options.map(([value, label]) => make("option", { value }, label)));
    select.addEventListener("change", () => change(select.value));
    const element = make("div", { class: "choice" }, make("label", { for: id }, control.label), select);
    return { element, show: (value) => (select.value = value) };
  }
  const radios = options.map(([value]) => make("input", { type: "radio", name: id, value }));
  const segments = radios.map((radio, index) => make("label", {}, radio, make("span", {}, options[index][1])));
  const group = make("div", { class: "segments", role: "radiogroup", "aria-labelledby": id }, ...segments);
  for (const radio of radios) radio.addEventListener("change", () => change(radio.value));
  return {
    element: make("div", { class: "choice" }, make("span", { id }, control.label), group),
    show(value) {
      for (const radio of radios) radio.checked = radio.value === value;
    },
  };
}

/** @type {Maker} */
function toggle(control, change) {
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => change(box.checked));
  return { element: make("label", { class: "toggle" }, box, control.label), show: (value) => (box.checked = value) };
}

/** @type {Maker} */
function seed(control, change) {
  let current = 0;
  const element = button(control.label, () => change((current = (current + 1) % (control.high + 1))));
  return { element, show: (value) => (current = value) };
}

/** @type {Maker} */
function text(control, change) {
  const id = uniqueId();
  const box = control.lines > 1 ? make("textarea", { id, rows: control.lines }) : make("input", { type: "text", id });
  const show = unlessTyping(box);
  // A long text is work, and a reload keeps only what Python has been told.
  if (control.lines > 1) box.addEventListener("input", () => change(box.value, true));
  box.addEventListener("change", () => change(box.value));
  return { element: make("div", { class: "text" }, make("label", { for: id }, control.label), box), show };
}

/** @type {Maker} */
function table(control, change) {
  const picker = filePicker(".csv,.tsv,.txt,.xlsx,text/csv", (file) => change(fileMessage(file)));
  const paste = make("textarea", { rows: 1, placeholder: "or paste rows here", "aria-label": "Paste a table" });
  const loaded = make("small");
  const take = (/** @type {string} */ content) => content.trim() && change({ do: "file", name: "", content });
  // A large paste would make the box itself slow, so it never gets there.
  paste.addEventListener("paste", (event) => {
    event.preventDefault();
    take(event.clipboardData?.getData("text") ?? "");
  });
  paste.addEventListener("change", () => take(paste.value));
  const choose = button("Choose a CSV or xlsx file, or drop one", () => picker.click());
  return {
    element: make("div", { class: "drop", role: "group", "aria-label": control.label }, choose, picker, paste, loaded),
    show: (name) => (loaded.textContent = `${name ? `Loaded: ${name}. ` : ""}Your data never leaves this device.`),
  };
}

/** @type {Maker} */
const action = (control, change) => ({ element: button(control.label, () => change(null)), show() {} });

/** @type {Record<string, Maker>} */
export const widgets = { number, choice, toggle, seed, text, table, action };
