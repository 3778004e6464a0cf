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
    [this.#own, this.#foreign] = this.#read();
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
    this.#save(this.#foreign ? [] : [model]);
  }

  /** @param {Sources} sources */
  receive(sources) {
    this.#foreign = { ...sources };
    this.#save([]);
  }

  discard() {
    const gone = this.#foreign ? [] : Object.keys(this.#own);
    if (this.#foreign) this.#foreign = null;
    else this.#own = {};
    this.#save(gone);
  }

  /** @returns {[Sources, Sources | null]} */
  #read() {
    try {
      const { own, foreign } = JSON.parse(readKept(this.name) ?? "");
      return [{ ...own }, foreign ? { ...foreign } : null];
    } catch {
      return [{}, null];
    }
  }

  /** @param {string[]} changed the learner's own files that this is about; another tab may be editing the others */
  #save(changed) {
    const others = Object.entries({ ...this.#own, ...this.#read()[0] }).filter(([model]) => !changed.includes(model));
    const ours = Object.entries(this.#own).filter(([model]) => !this.kept || changed.includes(model));
    const own = Object.fromEntries([...others, ...ours]);
    const any = this.#foreign || Object.keys(own).length;
    this.kept = keep(this.name, any ? JSON.stringify({ version: VERSION, own, foreign: this.#foreign }) : null);
  }
}
