// The lab being set up, live: what the teacher does to it becomes its starting settings.

import { find, findAll, setText } from "../dom.js";
import { BlockRow } from "../ui/blocks.js";
import { Controls } from "../ui/controls.js";
import { showReadouts } from "../ui/readouts.js";
import { AccessList } from "./access.js";

export class Preview {
  lab = "";
  /** @type {{move: Message, key?: string}[]} */
  #moves = [];
  #asking = false;

  /** @param {import("./builder.js").Builder} builder */
  constructor(builder) {
    const { part } = builder;
    this.builder = builder;
    /** @type {ConstructorParameters<typeof Controls>[1]} */
    const change = ({ kind, key }, value, sliding) =>
      this.move(kind === "action" ? { do: "press", key } : { do: "set", key, value }, sliding ? key : undefined);
    this.access = new AccessList(findAll(".access-list", builder.element), change, (key, access) => {
      builder.draft.restrict(this.lab, key, access);
      builder.changed();
      this.move({ do: "look" });
    });
    this.controls = new Controls(part("preview-controls"), change);
    this.stage = new BlockRow(part("preview-stage"), this.move);
    this.below = new BlockRow(part("preview-below"), this.move);
    for (const button of findAll("[data-move]", builder.element)) {
      button.addEventListener("click", () => this.move({ do: button.dataset.move ?? "" }));
    }
    part("defaults").addEventListener("click", () => {
      builder.draft.rulesOf(this.lab).settings = {};
      builder.changed();
      this.move({ do: "reset" });
    });
  }

  /** @param {string} lab */
  show(lab) {
    // Until its own controls arrive, those on show belong to another lab.
    if (lab !== this.lab) this.builder.part("set-up").classList.add("stale");
    [this.lab, this.#moves] = [lab, []];
    if (lab) this.move({ do: "look" });
  }

  /** @type {Send} Each move is made on the settings that the last one left, so they go one at a time. */
  move = async (move, key) => {
    const last = this.#moves.at(-1);
    if (key && last?.key === key && move.gesture !== "draw")
      last.move = { ...move, first: last.move.first || move.first };
    else this.#moves.push({ move, key });
    if (this.#asking) return;
    this.#asking = true;
    for (let next = this.#moves.shift(); next; next = this.#moves.shift()) await this.#make(next.move);
    this.#asking = false;
  };

  /** @param {Message} move */
  async #make(move) {
    const { builder, lab } = this;
    const rules = builder.draft.rulesOf(lab);
    const before = rules.settings;
    const { preview, notice = "" } = await builder.ask({ do: "preview", of: lab, rules, move });
    if (!preview) return setText(builder.part("preview-says"), notice);
    // The draft may have moved on meanwhile, as when another activity was opened.
    if (builder.draft.rulesOf(lab) !== rules) return;
    if (rules.settings === before && JSON.stringify(before) !== JSON.stringify(preview.settings)) {
      rules.settings = preview.settings;
      builder.changed();
    }
    if (lab === this.lab) this.#paint(preview, rules);
  }

  /** @type {(preview: NonNullable<Reply["preview"]>, rules: Required<LabRules>) => void} */
  #paint({ controls, learners, frame, say }, rules) {
    const { part } = this.builder;
    part("set-up").classList.remove("stale");
    this.stage.update(frame.stage);
    this.below.update(frame.below.filter(({ type }) => type === "Form"));
    showReadouts(find("dl", part("preview")), frame.readouts);
    setText(part("preview-says"), `${say} ${frame.verdict?.message ?? ""}`.trim());
    // Values that the teacher has already moved on from would make a slider jump back.
    if (this.#moves.length) return;
    this.access.update(controls, rules);
    this.controls.update(learners.filter(({ place, kind }) => place === "main" && kind !== "table"));
  }
}
