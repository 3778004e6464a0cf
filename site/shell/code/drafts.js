// A lab's edited files. They wait here, across reloads, and never run until Run is pressed.

import { keep, readKept } from "../host/storage.js";

const VERSION = 1;

/** @typedef {Record<string, string>} Sources */

export class Drafts {
  /** @type {Sources} */
  #own = {};
  /** @type {Sources | null} code from a file: it lies over the learner's own, and stays foreign however it is edited */
  #foreign = null;
  kept = true;

  /** @param {string} lab */
  constructor(lab) {
    this.name = `code ${lab}`;
    try {
      const { own, foreign } = JSON.parse(readKept(this.name) ?? "");
      [this.#own, this.#foreign] = [{ ...own }, foreign && { ...foreign }];
    } catch {
      // There are none.
    }
  }

  get foreign() {
    return Boolean(this.#foreign);
  }

  get own() {
    return this.#own;
  }

  get sources() {
    return this.#foreign ?? this.#own;
  }

  /** @type {(model: string, source: string | undefined) => void} */
  write(model, source) {
    if (source === undefined) delete this.sources[model];
    else this.sources[model] = source;
    this.#save();
  }

  /** @param {Sources} sources */
  receive(sources) {
    this.#foreign = { ...sources };
    this.#save();
  }

  discard() {
    if (this.#foreign) this.#foreign = null;
    else this.#own = {};
    this.#save();
  }

  #save() {
    const any = this.#foreign || Object.keys(this.#own).length;
    this.kept = keep(
      this.name,
      any ? JSON.stringify({ version: VERSION, own: this.#own, foreign: this.#foreign }) : null,
    );
  }
}
