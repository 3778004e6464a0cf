// The activity being made, which this browser keeps between visits.

import { BUILDER, keep, readKept } from "../host/storage.js";

const VERSION = 1;

/** @returns {TeachersActivity} */
export function blankActivity() {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  const format = "how-machines-learn activity";
  return { format, version: 1, id, title: "", instructions: "", code: true, labs: {}, challenges: [] };
}

export class Draft {
  activity = blankActivity();
  /** @type {TeachersActivity | null} the one that this replaced, for Undo */
  previous = null;
  /** @type {Record<string, Required<LabRules>>} labs that were unticked, so that a slip loses nothing */
  shelved = {};
  address = "";

  constructor() {
    this.load();
  }

  load() {
    try {
      const { version, activity, previous, shelved, address } = JSON.parse(readKept(BUILDER) ?? "");
      const isNews = version === VERSION && activity.labs && JSON.stringify(activity) !== this.text;
      if (isNews) Object.assign(this, { activity, previous, shelved, address });
    } catch {
      // There is none.
    }
  }

  /** @returns {boolean} whether it will survive a reload */
  save() {
    return keep(BUILDER, JSON.stringify({ version: VERSION, ...this }));
  }

  get text() {
    return JSON.stringify(this.activity);
  }

  /** @param {string} lab */
  rulesOf(lab) {
    return /** @type {Required<LabRules>} */ (this.activity.labs[lab]);
  }

  /** @type {(lab: string, challenges: string[], included: boolean) => void} */
  include(lab, challenges, included) {
    const { labs } = this.activity;
    if (included) labs[lab] = this.shelved[lab] ?? { settings: {}, locked: [], hidden: [] };
    else {
      this.shelved[lab] = this.rulesOf(lab);
      delete labs[lab];
    }
    for (const challenge of challenges) this.count(challenge, included);
  }

  /** @type {(challenge: string, counts: boolean) => void} */
  count(challenge, counts) {
    this.activity.challenges = toggled(this.activity.challenges ?? [], challenge, counts);
  }

  /** @type {(lab: string, key: string, access: string) => void} */
  restrict(lab, key, access) {
    const rules = this.rulesOf(lab);
    rules.locked = toggled(rules.locked, key, access === "locked");
    rules.hidden = toggled(rules.hidden, key, access === "hidden");
  }

  /** @param {TeachersActivity} activity */
  replace(activity) {
    const worthKeeping = this.activity.title || this.activity.instructions || Object.keys(this.activity.labs).length;
    if (worthKeeping) this.previous = this.activity;
    [this.activity, this.shelved] = [activity, {}];
  }
}

/** @type {(items: string[], item: string, present: boolean) => string[]} */
const toggled = (items, item, present) => [...items.filter((each) => each !== item), ...(present ? [item] : [])];
