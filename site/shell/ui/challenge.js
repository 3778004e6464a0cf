// The card of the challenge in hand: predict, try, then the explanation.

import { button, make, onChange } from "../dom.js";
import { reveal } from "../host/frame.js";
import { moveFocus } from "./focus.js";

/**
 * @param {HTMLElement} card
 * @param {Send} send
 * @param {(id: string) => HTMLElement} starter the button that starts a challenge
 * @returns {(attempt: Attempt | null) => void}
 */
export function challengeCard(card, send, starter) {
  let shown = "";
  return onChange((/** @type {Attempt | null} */ attempt) => {
    const hadFocus = card.contains(document.activeElement);
    card.hidden = !attempt;
    if (!attempt) {
      if (hadFocus) moveFocus(wayBackTo(starter(shown)));
      shown = "";
      return card.replaceChildren();
    }
    const stage = attempt.explanation ? "passed" : attempt.prediction === null ? "predict" : "try";
    const leave = button(stage === "passed" ? "Done" : "Leave", () => send({ do: "challenge", id: null }), {
      class: "quiet",
    });
    const title = make("h3", {}, starter(attempt.id).dataset.title ?? "");
    const justPassed = stage === "passed" && card.dataset.stage !== stage;
    card.dataset.stage = stage;
    card.replaceChildren(make("div", { class: "challenge-head" }, title, leave), ...body(attempt, send));
    if (hadFocus || shown !== attempt.id) card.focus({ preventScroll: true });
    if (justPassed || shown !== attempt.id) reveal(card);
    shown = attempt.id;
  });
}

/** @param {HTMLElement} starter whose fold may have been shut since */
const wayBackTo = (starter) => starter.closest("details:not([open])")?.querySelector("summary") ?? starter;

/**
 * @param {Attempt} attempt
 * @param {Send} send
 */
function body({ question, options, task, prediction, strayed, answer, explanation }, send) {
  if (prediction === null) {
    const choices = options.map((label, option) => button(label, () => send({ do: "predict", option })));
    return [make("p", {}, make("b", {}, "Predict. "), question), make("div", { class: "options" }, ...choices)];
  }
  const guess = `You predicted “${options[prediction]}”`;
  if (explanation !== null && answer !== null) {
    const result =
      prediction === answer ? `${guess}, and you were right. ` : `${guess}. The answer is “${options[answer]}”. `;
    return [make("p", {}, make("b", {}, "Passed. "), result, explanation)];
  }
  const retry = button("Start it again", () => send({ do: "retry" }));
  const warning = `This run will not count, because the challenge fixes: ${strayed.join(", ")}. `;
  return [
    make("p", {}, make("b", {}, "Try it. "), `${task} `, make("span", { class: "aside" }, `${guess}.`)),
    ...(strayed.length ? [make("p", { class: "strayed" }, warning, retry)] : []),
  ];
}
