// Joins the page to Python: what each press sends, and where each reply goes.

import { course } from "./course.js";
import { find, findAll } from "./dom.js";
import { currentLink, keysOf, writeLink } from "./host/address.js";
import { Switchboard } from "./python/switchboard.js";
import { acceptDrops, download, fileMessage } from "./ui/files.js";
import { Player } from "./ui/player.js";
import { Screen } from "./ui/screen.js";
import { showFailure, showLoading, showNotice, showReady } from "./ui/status.js";
import { listenToTabs, showPage, showTab } from "./ui/tabs.js";

const PAGES = findAll("[data-page]:not([hidden])").map(({ dataset }) => dataset.page);
// These end Play, because the learner wants to look at where they lead.
const PAUSING = ["substep", "line", "rewind", "reset", "challenge", "predict", "retry", "file"];

/** Events: `passed` (a challenge's id), `moved` (the link), `page` (its id), `answered` (an exercise) and `reply`. */
export class App extends EventTarget {
  /** The labs that this copy of the course offers. */
  labs = Object.keys(course.labs);
  lab = this.labs[0];
  /** The page of reading that is open in place of the lab, if any. */
  page = "";
  /** @type {Message | undefined} */
  #navigation;

  screen = new Screen(this);

  python = new Switchboard({
    progress: showLoading,
    failed: (error) => {
      this.player.abandon();
      showFailure(error);
    },
    restarting: (news) => {
      this.player.abandon();
      showLoading(0, "Restarting Python");
      showNotice(news, "restart");
      this.send({ do: "look", lab: this.lab });
    },
    replied: (reply, message, key) => this.#receive(reply, message, key),
  });

  player = new Player({
    tick: () => this.send({ do: "play", lab: this.lab }),
    paused: () => this.send({ do: "look", lab: this.lab }),
  });

  /** @param {{alone: boolean}} options `alone`: the page shows one lab, without its chapter */
  constructor({ alone }) {
    super();
    listenToTabs(
      (lab) => this.choose(lab),
      (page) => this.#go(`#page=${page}`),
    );
    find("#train").addEventListener("click", () => {
      const chapter = this.labs.filter((lab) => course.labs[lab].chapter === course.labs[this.lab].chapter);
      // The open lab goes first, so that a slow one elsewhere does not hold up the picture.
      this.send({ do: "step", lab: this.lab });
      for (const lab of alone ? [] : chapter) if (lab !== this.lab) this.send({ do: "step", lab, aside: true });
    });
    find("#reset").addEventListener("click", () => this.send({ do: "reset", lab: this.lab }));
    /** @type {HTMLSelectElement} */
    const speed = find("#speed");
    speed.addEventListener("change", () => this.send({ do: "speed", lab: this.lab, value: speed.value }));
    acceptDrops((file) => this.page || this.send({ ...fileMessage(file), lab: this.lab }));
    find("#failure button").addEventListener("click", () => this.start());
  }

  start() {
    showLoading(0, "Loading Python");
    this.python.start();
  }

  /** @type {(name: string, listener: (detail: any) => void) => void} */
  on(name, listener) {
    this.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** @type {Send} */
  send = (message, key) => {
    if (PAUSING.includes(message.do) || message.panel === "curve") this.player.pause();
    if (message.do === "set" && message.lab && !isReady()) this.screen.markPreview(message.lab);
    this.python.send(message, key);
  };

  /** @param {string} link */
  follow(link) {
    const keys = keysOf(link);
    const [page, lab] = [keys.get("page") ?? "", keys.get("lab") ?? ""];
    if (PAGES.includes(page)) return this.#read(page);
    this.#show(this.labs.includes(lab) ? lab : this.labs[0]);
    if ([...keys.keys()].some((key) => !["lab", "embed"].includes(key))) this.screen.markPreview(this.lab);
    this.#navigate({ do: "open", link });
  }

  /** @param {string} lab opens as the learner left it */
  choose(lab) {
    if (lab === this.lab && !this.page) return;
    this.#show(lab);
    showNotice("");
    writeLink(`#lab=${lab}`, { step: true });
    this.#navigate({ do: "show", lab });
  }

  /** @param {string} link */
  #go(link) {
    writeLink(link, { step: true });
    this.follow(link);
  }

  /** @param {string} page */
  #read(page) {
    this.player.pause();
    this.page = page;
    showPage(page);
    scrollTo(0, 0);
    this.#emit("page", page);
    this.send({ do: "look", lab: this.lab });
  }

  /** @param {Message} message */
  #navigate(message) {
    this.#navigation = message;
    this.send(message);
  }

  /** @param {string} lab */
  #show(lab) {
    this.player.pause();
    if (lab !== this.lab || this.page) scrollTo(0, 0);
    [this.lab, this.page] = [lab, ""];
    showTab(lab);
    this.screen.view(lab);
  }

  /** @type {(name: string, detail: unknown) => void} */
  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @type {(reply: Reply, message: Message, key?: string) => void} */
  #receive(reply, message, key) {
    const { lab, link } = reply;
    if (message.do === "play") this.player.ticked(reply);
    if (reply.notice !== undefined) showNotice(reply.notice);
    if (reply.download) download(reply.download.name, new Blob([reply.download.text]));
    const arrived = message === this.#navigation;
    if (arrived) this.#navigation = undefined;
    if (lab) {
      if (reply.working) this.send({ do: "work", lab });
      if (reply.opened || (arrived && lab !== this.lab && !this.page)) this.#show(lab);
      if (reply.code) this.screen.view(lab).code.take(reply.code);
      this.screen.show(lab, reply);
    }
    // A reply from before the latest change of tab or link must not undo it.
    if (link && lab === this.lab && !this.#navigation && !this.page) {
      const isHome = !currentLink() && link === `#lab=${this.labs[0]}`;
      if (!isHome) writeLink(link, { step: !["open", "show"].includes(message.do), key });
      this.#emit("moved", link);
    }
    if (reply.passed) this.#emit("passed", reply.passed);
    this.#emit("reply", reply);
    if (!isReady()) {
      this.screen.paint();
      showReady();
    }
  }
}

const isReady = () => document.documentElement.dataset.state === "ready";
