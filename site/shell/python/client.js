// The queue of messages to Python. One is in flight at a time, so presses made early or fast are kept, in order.

import { boot } from "./boot.js";

export class Client {
  /** @type {{message: Message, key?: string}[]} */
  #queue = [];
  /** @type {import("./boot.js").Python | undefined} */
  #python;
  #starts = 0;
  #sending = false;

  /**
   * @param {object} listener
   * @param {import("./boot.js").Progress} listener.progress
   * @param {(error: Error) => void} listener.failed
   * @param {(reply: Reply, message: Message, key?: string) => void} listener.replied
   */
  constructor(listener) {
    this.listener = listener;
  }

  get started() {
    return this.#starts > 0;
  }

  /** Whether the newest reply is already out of date. */
  get behind() {
    return this.#queue.some(({ message }) => message.do !== "play" && message.do !== "look");
  }

  /** Start Python or, after a failure, go on from where it stopped. */
  async start() {
    const { progress, failed } = this.listener;
    const died = (/** @type {Error} */ error) => {
      this.#python = undefined;
      this.#sending = false;
      failed(error);
    };
    try {
      this.#python ??= await boot({ fresh: this.#starts++ > 0, progress, died });
    } catch (error) {
      return failed(/** @type {Error} */ (error));
    }
    this.#drain();
  }

  /** @type {Send} */
  send = (message, key) => {
    // Every point of a stroke counts. Of a drag or a slider, only the latest does.
    const last = this.#queue.at(-1);
    if (key && last?.key === key && message.gesture !== "draw") {
      last.message = last.message.first ? { ...message, first: true } : message;
    } else this.#queue.push({ message, key });
    this.#drain();
  };

  async #drain() {
    const python = this.#python;
    if (!python || this.#sending) return;
    this.#sending = true;
    for (let item = this.#queue.shift(); item; item = this.#queue.shift()) {
      const unseen = item.key !== undefined && this.#queue[0]?.key === item.key;
      /** @type {Reply} */
      let reply;
      try {
        const file = item.message.content instanceof Blob ? item.message.content : undefined;
        // A file that has vanished since it was picked reads as empty, which Python then says.
        const bytes = file && new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
        const text = JSON.stringify({ ...item.message, unseen });
        reply = decode(await python.handle(text, bytes));
        while (reply.needs) {
          await python.install(reply.needs, this.listener.progress);
          reply = decode(await python.handle(text, bytes));
        }
      } catch (error) {
        this.#queue.unshift(item);
        this.listener.failed(/** @type {Error} */ (error));
        break;
      }
      this.listener.replied(reply, item.message, item.key);
    }
    this.#sending = false;
  }
}

/**
 * @param {[string, Uint8Array]} encoded
 * @returns {Reply}
 */
function decode([text, { buffer, byteOffset }]) {
  return JSON.parse(text, (_, value) => {
    if (typeof value?.array !== "string") return value;
    const Kind = value.array === "uint8" ? Uint8Array : Float64Array;
    const array = new Kind(/** @type {ArrayBuffer} */ (buffer), byteOffset + value.at, value.length);
    return Object.assign(array, { columns: value.columns });
  });
}
