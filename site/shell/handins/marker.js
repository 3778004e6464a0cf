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
        const { lab, exercise, source } = piece;
        // A workshop that ends before it has any code to run is no fault of the learner's.
        const started = await this.#ask({ do: "look", lab });
        if (typeof started === "string") return started;
        const outcome = await this.#ask({ do: "mark", lab, exercise, source });
        if (this.#stopped) break;
        piece.mark = typeof outcome === "string" ? { passed: false, text: outcome } : markIn(outcome);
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
   * @param {Message} message
   * @returns {Promise<Reply | string>} the reply, or why the workshop ended without one
   */
  #ask(message) {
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
      this.#workshop.client.ask(message).then((reply) => settle(Object(reply)));
    });
  }
}

/** @param {Reply} reply code can make its Python say anything, so only a yes or no and a short text are taken */
function markIn({ code }) {
  const text = code?.mark?.text ?? code?.problems?.[0]?.text;
  return { passed: code?.mark?.passed === true, text: typeof text === "string" ? text.slice(0, LONGEST_MARK) : "" };
}
