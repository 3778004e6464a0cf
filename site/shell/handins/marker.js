// Runs the exercise answers in a hand-in, in an isolated workshop with a time limit.

import { Workshop } from "../python/workshop.js";

const LONGEST_MARK = 600;

export class Marker {
  /** @type {Workshop | undefined} */
  #workshop;
  /** @type {(why: string) => void} */
  #ended = () => {};
  #stopped = false;

  /**
   * No two learners share a workshop, so that one's code cannot touch another's marks.
   * @param {HandInReport} report
   * @param {() => void} marked
   * @returns {Promise<string>} why no code can run here, if none can
   */
  async mark(report, marked) {
    try {
      for (const piece of report.code.filter(({ exercise }) => exercise)) {
        if (this.#stopped) break;
        const outcome = await this.#run(piece);
        if (this.#stopped) break;
        if (typeof outcome === "string" && outcome.startsWith("The code could not run")) return outcome;
        piece.mark = typeof outcome === "string" ? { passed: false, text: outcome } : outcome;
        report.marked = report.code.filter(({ mark }) => mark?.passed).length;
        marked();
      }
      return "";
    } finally {
      this.#workshop?.end("");
    }
  }

  get stopped() {
    return this.#stopped;
  }

  stop() {
    this.#stopped = true;
    this.#workshop?.end("");
  }

  /**
   * @param {HandInCode} piece
   * @returns {Promise<string | {passed: boolean, text: string}>} the mark, or why its workshop ended
   */
  #run({ lab, exercise, source }) {
    return new Promise((settle) => {
      this.#ended = settle;
      this.#workshop ??= new Workshop(true, {
        replied() {},
        waiting() {},
        ended: (why) => {
          this.#workshop = undefined;
          this.#ended(why);
        },
      });
      this.#workshop.client.ask({ do: "mark", lab, exercise, source }).then((reply) => {
        // Code can make its Python say anything, so only a yes or no and a short text are taken.
        const { mark, problems } = reply?.code ?? {};
        const text = mark?.text ?? problems?.[0]?.text;
        settle({ passed: mark?.passed === true, text: typeof text === "string" ? text.slice(0, LONGEST_MARK) : "" });
      });
    });
  }
}
