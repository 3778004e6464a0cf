// What a new Python needs to take over from one that died: the last snapshot, and the messages answered since.

import { currentLink } from "../host/address.js";
import { forgetTab, keepInTab, readTab } from "../host/storage.js";
import { showNotice } from "../ui/status.js";

/** @typedef {import("./client.js").Item} Item */

const WHILE_BUSY_EVERY = 2000;
const AFTER_A_GESTURE = 300;
const MOST_DEATHS = 4;
const MOST_TRIES = 2;
const SETTING_UP = ["remember", "recover"];
// Nobody asked for these, so that they work is no sign that all is well.
const OUR_OWN = [...SETTING_UP, "snapshot", "look"];

const RESTARTED = "Python stopped unexpectedly, so it was restarted with your work as you left it.";
const SKIPPED = "Python stopped twice at your last action, so it was restarted with your work as it was before that.";
const FORGOTTEN = "Python could not take up your work again, so the labs start afresh.";
const NO_ROOM =
  "This browser's storage is full, so a reload would lose your own text or table. Save the run to keep it.";

export class Recovery {
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  #parts = new Map();
  /** @type {string[]} */
  #packs = [];
  /** @type {Item[]} */
  #since = [];
  #takenAt = 0;
  #timer = 0;
  #asked = false;
  /** Since the last thing that the learner did with success. */
  #deaths = 0;
  #saidFull = false;

  /** @param {(message: Message) => void} ask */
  constructor(ask) {
    this.ask = ask;
  }

  /**
   * @param {Item[]} queue what is waiting for a Python that has just started
   * @returns {Item[]} the same, after all that brings that Python up to date
   */
  resume(queue) {
    const [kept, since] = [readTab(), this.#since.splice(0)];
    const sizes = [...this.#parts].map(([name, bytes]) => [name, bytes.length]);
    /** @type {Message[]} */
    const first = [];
    if (Object.keys(kept).length) first.push({ do: "remember", kept });
    if (sizes.length) {
      first.push({ do: "recover", packs: this.#packs, sizes, content: new Blob([...this.#parts.values()]) });
    }
    return [...first.map((message) => ({ message, answer() {}, deaths: this.#deaths })), ...since, ...queue];
  }

  /**
   * @param {Item} item
   * @param {Reply} reply
   * @param {boolean} idle whether nothing else is waiting
   */
  answered(item, reply, idle) {
    const { message, key } = item;
    if (message.do === "snapshot") return this.#store(reply);
    if (SETTING_UP.includes(message.do)) return;
    if (!OUR_OWN.includes(message.do) && item.deaths === undefined) this.#deaths = 0;
    // How far a tick trains depends on the clock, so it is noted by where it got to.
    const again = message.do === "play" ? { do: "reach", lab: message.lab, epoch: reply.summary?.epoch ?? 0 } : message;
    if (!item.answer && !reply.download) this.#since.push({ message: again, key, deaths: item.deaths ?? 0 });

    // Play always ends with another kind of message, so it needs no timer, and nothing runs while it is hidden.
    clearTimeout(this.#timer);
    const ongoing = key !== undefined || message.do === "play" || !idle;
    if (!ongoing || performance.now() - this.#takenAt > WHILE_BUSY_EVERY) this.#take();
    else if (key) this.#timer = window.setTimeout(() => this.#take(), AFTER_A_GESTURE);
  }

  /**
   * @param {Item | undefined} suspect the message that Python had in hand
   * @param {Item[]} waiting
   * @returns {{queue: Item[], news: string, hopeless: boolean}}
   */
  died(suspect, waiting) {
    clearTimeout(this.#timer);
    this.#asked = false;
    if (suspect) suspect.deaths = (suspect.deaths ?? 0) + 1;
    const guilty = (suspect?.deaths ?? 0) >= MOST_TRIES;
    if (guilty) suspect?.answer?.({ notice: SKIPPED });
    const queue = [...(suspect && !guilty ? [suspect] : []), ...waiting].filter(
      ({ message }) => ![...OUR_OWN, "play"].includes(message.do),
    );
    const hopeless = ++this.#deaths >= MOST_DEATHS;
    if (!hopeless) return { queue, hopeless, news: guilty && !isOurOwn(suspect) ? SKIPPED : RESTARTED };
    this.#deaths = 0;
    if (!isOurOwn(suspect)) return { queue, hopeless, news: "" };
    // The work itself is what kills Python, and would go on doing so after every reload.
    this.#parts.clear();
    this.#since = [];
    forgetTab();
    return { queue: [{ message: { do: "open", link: currentLink() } }], hopeless, news: FORGOTTEN };
  }

  #take() {
    if (!this.#asked) this.ask({ do: "snapshot" });
    this.#asked = true;
  }

  /** @param {Reply} reply */
  #store({ snapshot }) {
    [this.#asked, this.#takenAt] = [false, performance.now()];
    if (!snapshot) return;
    const { parts, wanted, packs, keep } = snapshot;
    // A part is copied out, or it would keep the whole reply in memory.
    const partNamed = (/** @type {string} */ name) => parts[name]?.slice() ?? this.#parts.get(name);
    this.#parts = new Map(wanted.map((name) => [name, partNamed(name)]));
    [this.#packs, this.#since] = [packs, []];
    const full = Object.entries(keep).filter(([name, text]) => keepInTab(name, text)).length > 0;
    if (full && !this.#saidFull) showNotice(NO_ROOM, "storage");
    this.#saidFull ||= full;
  }
}

/** @param {Item | undefined} item */
const isOurOwn = (item) => OUR_OWN.includes(item?.message.do ?? "");
