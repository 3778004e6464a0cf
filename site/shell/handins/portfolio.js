// What a learner has done so far, for their hand-in. Each piece has a key of its own, so two tabs only ever add.

import { course } from "../course.js";
import { keep, readKept } from "../host/storage.js";

/** @typedef {{source: string, passed: boolean}} ExerciseAnswer */

export class Portfolio {
  /** @type {Map<string, unknown>} what the browser would not keep, which lasts until the page closes */
  #unkept = new Map();

  /** @param {() => void} refused the browser has not kept something */
  constructor(refused) {
    this.refused = refused;
  }

  get allKept() {
    return this.#unkept.size === 0;
  }

  /** @type {(challenge: string) => number | null} */
  prediction = (challenge) => this.#read(`prediction ${challenge}`);

  /** @type {(challenge: string) => unknown} */
  run = (challenge) => this.#read(`run ${challenge}`);

  /** @type {(lab: string) => Record<string, ExerciseAnswer>} */
  exercises = (lab) => this.#read(`exercises ${lab}`) ?? {};

  /**
   * Only the first counts, because passing gives the answer away.
   * @type {(challenge: string, option: number) => void}
   */
  addPrediction(challenge, option) {
    if (this.prediction(challenge) === null) this.#write(`prediction ${challenge}`, option);
  }

  /** @type {(challenge: string, run: unknown) => void} */
  addRun(challenge, run) {
    this.#write(`run ${challenge}`, run);
  }

  /** @type {(lab: string, exercise: string, answer: ExerciseAnswer) => void} */
  addExercise(lab, exercise, answer) {
    const answers = this.exercises(lab);
    if (answer.passed || !answers[exercise]?.passed)
      this.#write(`exercises ${lab}`, { ...answers, [exercise]: answer });
  }

  /** @type {(name: string) => any} */
  #read(name) {
    try {
      return this.#unkept.get(name) ?? JSON.parse(readKept(name) ?? "").value ?? null;
    } catch {
      return null;
    }
  }

  /** @type {(name: string, value: unknown) => void} */
  #write(name, value) {
    this.#unkept.delete(name);
    if (keep(name, JSON.stringify({ version: course.handIn.version, value }))) return;
    this.#unkept.set(name, value);
    this.refused();
  }
}
