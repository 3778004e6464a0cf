// The code editor. It is a bundle of its own, loaded when a Code view first opens.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @type {import("@codemirror/state").StateEffectType<{kind: string, lines: number[]}>} */
const setMarks = StateEffect.define();

const marks = StateField.define({
  create: () => Decoration.none,
  update(shown, { effects, state, docChanged }) {
    const wanted = effects.find((effect) => effect.is(setMarks));
    if (!wanted) return docChanged ? Decoration.none : shown;
    const { kind, lines } = wanted.value;
    const starts = lines
      .filter((line) => line >= 1 && line <= state.doc.lines)
      .map((line) => state.doc.line(line).from);
    const add = starts.map((start) => Decoration.line({ class: `line-${kind}`, kind }).range(start));
    return shown.update({ add, sort: true, filter: (_from, _to, { spec }) => spec.kind !== kind });
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {MakeEditor} */
function makeEditor(parent, { changed, run }) {
  /** @type {Map<string, EditorState>} each file keeps its own cursor and undo history */
  const states = new Map();
  let open = "";
  const view = new EditorView({ parent });
  const runKey = {
    key: "Mod-Enter",
    run() {
      run();
      return true;
    },
  };
  /** @type {(name: string, text: string) => EditorState} */
  const stateFor = (name, text) =>
    EditorState.create({
      doc: text,
      extensions: [
        [lineNumbers(), history(), indentOnInput(), bracketMatching(), indentUnit.of("    "), marks],
        [pythonLanguage, syntaxHighlighting(classHighlighter), EditorView.lineWrapping],
        // Escape and then Tab leaves the editor, which CodeMirror provides and the page says.
        keymap.of([runKey, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": `${name}.py`, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(name, state.doc.toString())),
      ],
    });

  return {
    show(name, text) {
      if (name !== open) {
        states.set(open, view.state);
        view.setState(states.get(name) ?? stateFor(name, text));
        open = name;
      }
      const { doc } = view.state;
      if (doc.toString() !== text) view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
    },
    mark(kind, lines) {
      view.dispatch({ effects: setMarks.of({ kind, lines }) });
      const [first] = lines;
      if (!first || first > view.state.doc.lines) return;
      // CodeMirror's own scrolling would move the whole page too.
      const { top, bottom } = view.lineBlockAt(view.state.doc.line(first).from);
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top < scrollTop + 20 || bottom > scrollTop + clientHeight - 20)
        view.scrollDOM.scrollTop = top - clientHeight / 2;
    },
    focusAt(line) {
      view.dispatch({ selection: { anchor: view.state.doc.line(line).to } });
      view.focus();
    },
  };
}

Object.assign(globalThis, { makeEditor });
