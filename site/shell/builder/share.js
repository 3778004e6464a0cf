// The four ways out of the builder. Python makes each; this shows them, and fetches what a package holds.

import { takesLinks } from "../activity/current.js";
import { course } from "../course.js";
import { findAll, setText } from "../dom.js";
import { download } from "../ui/files.js";
import { siteFile } from "./site.js";

const ON_THIS_COMPUTER = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/#]/i;

export class Share {
  #packing = false;

  /** @param {import("./builder.js").Builder} builder */
  constructor(builder) {
    this.builder = builder;
    for (const button of findAll("[data-package]", builder.element)) {
      button.addEventListener("click", () => this.#pack(button.dataset.package ?? ""));
    }
    for (const button of findAll("[data-copies]", builder.element)) {
      button.addEventListener("click", () => this.#copy(builder.part(button.dataset.copies ?? "")));
    }
  }

  /** @param {Review} review */
  show({ problem = "", unlinked = "", fragment = "", link = "", snippet = "" }) {
    const { part } = this.builder;
    setText(part("not-ready"), problem && `Not ready to share. ${problem}`);
    setText(part("unlinked"), unlinked);
    part("ways-out").hidden = Boolean(problem);
    part("links").hidden = !link;
    part("local").hidden = !ON_THIS_COMPUTER.test(link);
    part("link").value = link;
    part("snippet").value = snippet;
    part("try-it").hidden = !fragment || !takesLinks;
    part("try-it").setAttribute("href", fragment);
    if (!this.#packing) this.#say("");
  }

  /** @param {string} text */
  #say(text) {
    setText(this.builder.part("shared"), text);
  }

  /** @param {HTMLInputElement} box */
  async #copy(box) {
    await this.builder.reviewing;
    if (!box.value) return;
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      this.#say("Copied.");
    } catch {
      this.#say("This browser did not allow copying. The text is selected, for you to copy.");
    }
  }

  /** @param {string} kind */
  async #pack(kind) {
    if (this.#packing) return;
    this.#packing = true;
    const { text } = this.builder.draft;
    const ask = async (/** @type {Message} */ message) => {
      const reply = await this.builder.ask({ ...message, text });
      if (!reply.files && !reply.package) throw new Error(reply.notice);
      return reply;
    };
    try {
      this.#say("Gathering its files…");
      await this.builder.reviewing;
      if (this.builder.part("ways-out").hidden) return this.#say("");
      const page = await siteFile("index.html");
      const { files = [] } = await ask({ do: "contents", content: page });
      const parts = [page, ...(await Promise.all(files.map(siteFile)))];
      const sizes = Object.fromEntries(["index.html", ...files].map((name, index) => [name, parts[index].size]));
      const cut = Object.values(course.runtime).find(({ file, size }) => file in sizes && sizes[file] !== size);
      if (cut) throw new Error(`The file ${cut.file} is cut off or damaged.`);
      this.#say("Packing…");
      const made = (await ask({ do: "package", kind, sizes, content: new Blob(parts) })).package;
      if (!made) return;
      download(made.name, new Blob([made.bytes]));
      this.#say(`Made ${made.name} (${(made.bytes.length / 1e6).toFixed(1)} MB). Look in your downloads.`);
    } catch (error) {
      this.#say(`It could not be made. ${/** @type {Error} */ (error).message}`);
    } finally {
      this.#packing = false;
    }
  }
}
