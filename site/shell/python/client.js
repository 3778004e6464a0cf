// The queue of messages to one Python. One is in flight at a time, so presses made early or fast are kept, in order.

import { boot, PackLeftOut } from "./boot.js";
import { Recovery } from "./recovery.js";

/**
 * @typedef {object} Listener
 * @property {import("./boot.js").Progress} progress
 * @property {(error: Error) => void} failed
 * @property {(reply: Reply, message: Message, key?: string) => void} replied
 * @property {(news: string) => void} [restarting] Python has died, and another is about to take over
 * @property {(busy: boolean) => void} [busy] Python has begun or finished a message
 *
 * @typedef {{message: Message, key?: string, answer?: (reply: Reply) => void, deaths?: number}} Item
 */

// How long these take depends on the size of a file.
const MAY_BE_SLOW = ["file", "work", "download", "settings", "check", "review", "package"];

export class Client {
  /** @type {Item[]} */
  #queue = [];
  /** @type {import("./boot.js").Python | undefined} */
  #python;
  /** @type {Item | undefined} */
  #inFlight;
  started = false;
  #booting = false;
  #bootFailed = false;
  #sending = false;
  #stopped = false;

  /**
   * @param {Listener} listener
   * @param {import("./boot.js").Purpose} [purpose]
   */
  constructor(listener, purpose = "course") {
    this.listener = listener;
    this.purpose = purpose;
    // A workshop's death is the end of its code, and what it says is never stored.
    if (purpose === "course") this.recovery = new Recovery((message) => this.ask(message));
  }

  /** @param {string} lab whose newest reply may already be out of date */
  isBehind(lab) {
    // A question brings no new picture, so nothing would ever catch up after it.
    return this.#queue.some(
      ({ message, answer }) => message.lab === lab && !answer && !["play", "look"].includes(message.do),
    );
  }

  /** Start Python or, after a failure, go on from where it stopped. */
  async start() {
    if (this.#booting) return;
    const { progress, failed } = this.listener;
    [this.started, this.#booting] = [true, true];
    try {
      if (!this.#python) {
        const died = (/** @type {Error} */ error) => this.#died(error);
        this.#python = await boot({ fresh: this.#bootFailed, purpose: this.purpose, progress, died });
        this.#queue = this.recovery?.resume(this.#queue) ?? this.#queue;
      }
      this.#bootFailed = false;
    } catch (error) {
      this.#bootFailed = true;
      return this.#stopped ? undefined : failed(/** @type {Error} */ (error));
    } finally {
      this.#booting = false;
    }
    if (this.#stopped) return this.stop();
    this.#drain();
  }

  stop() {
    this.#python?.stop();
    [this.#python, this.#stopped, this.#queue] = [undefined, true, []];
  }

  /** @type {Send} */
  send = (message, key) => {
    // Every point of a stroke counts. Of a drag or a slider, only the latest does.
    const last = this.#queue.at(-1);
    if (key && last?.key === key && message.gesture !== "draw") {
      last.message = last.message.first ? { ...message, first: true } : message;
    } else {
      // The open lab's steps overtake those of the labs that are only training alongside it.
      const overtakes = message.do === "step" && !message.aside;
      const behind = this.#queue.findLastIndex((item) => !overtakes || !item.message.aside);
      this.#queue.splice(behind + 1, 0, { message, key });
    }
    this.#drain();
  };

  /**
   * The reply goes to the caller and not to the listener.
   * @param {Message} message
   * @returns {Promise<Reply>}
   */
  ask(message) {
    return new Promise((answer) => {
      this.#queue.push({ message, answer });
      this.#drain();
    });
  }

  /** @param {Error} error */
  #died(error) {
    const [suspect, { listener, recovery }] = [this.#inFlight, this];
    [this.#python, this.#inFlight, this.#sending] = [undefined, undefined, false];
    if (this.#stopped) return;
    if (!recovery) return listener.failed(error);
    const { queue, news, hopeless } = recovery.died(suspect, this.#queue);
    this.#queue = queue;
    listener.restarting?.(news);
    if (hopeless) listener.failed(new Error(`It keeps stopping. ${error.message}`));
    else this.start();
  }

  async #drain() {
    const python = this.#python;
    if (!python || this.#sending) return;
    this.#sending = true;
    for (let item = this.#queue.shift(); item; item = this.#queue.shift()) {
      this.#inFlight = item;
      python.watchdog.lenient = Boolean(item.deaths) || MAY_BE_SLOW.includes(item.message.do);
      const reply = await this.#exchange(python, item).catch(outcomeOf);
      // It was stopped, or it died and its message has gone back into the queue.
      if (python !== this.#python) return;
      this.#inFlight = undefined;
      if (reply instanceof Error) {
        this.#queue.unshift(item);
        this.listener.failed(reply);
        break;
      }
      try {
        if (item.answer) item.answer(reply);
        else this.listener.replied(reply, item.message, item.key);
      } catch (error) {
        // One reply that cannot be shown must not hold up the rest for ever.
        reportError(error);
      }
      this.recovery?.answered(item, reply, this.#queue.length === 0);
    }
    this.#sending = false;
  }

  /** @type {(python: import("./boot.js").Python, item: Item) => Promise<Reply>} */
  async #exchange(python, { message, key, answer }) {
    const unseen = Boolean(answer) || (key !== undefined && this.#queue[0]?.key === key);
    const file = message.content instanceof Blob ? message.content : undefined;
    // A file that has vanished since it was picked reads as empty, which Python then says.
    const bytes = file && new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
    const text = JSON.stringify({ ...message, unseen, aside: undefined });
    for (let installed = ""; ; ) {
      this.listener.busy?.(true);
      const reply = decode(await python.handle(text, bytes));
      this.listener.busy?.(false);
      if (!reply.needs) return reply;
      if (reply.needs === installed) throw new Error(`The ${installed} pack did not unpack.`);
      installed = reply.needs;
      await python.install(installed, this.listener.progress);
      this.listener.progress(1, "");
    }
  }
}

/**
 * A failure holds up the queue until it is tried again. That cannot help a pack that is not there, so it is an answer.
 * @param {Error} error
 * @returns {Reply | Error}
 */
const outcomeOf = (error) => (error instanceof PackLeftOut ? { notice: error.message, stop: true } : error);

/**
 * @param {[string, Uint8Array]} encoded the JSON, and its arrays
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
