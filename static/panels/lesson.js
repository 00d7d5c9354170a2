/** @import { Lesson, Scene, Grade } from "../types.js" */
/** @import { Dialogs } from "./dialogs.js" */
/** @import { Session } from "../session.js" */
import { lobbyUrl } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { explanationText, withNamesInBold } from "./explanations.js";

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Lesson} lesson
 */
export function lessonQuestion(session, scene, { question, choices, nothing: none, asks_for_a_piece }) {
  /** @type {(label: string, value: string | null) => unknown} */
  const guess = (label, value) =>
    html`<button class="button ${value === null ? "quiet" : ""}" @click=${() => session.guess(value)}>${label}</button>`;
  const guesses = html`<div class="answers" role="group" aria-label="Answers">
    ${choices.length ? choices.map((choice) => guess(choice, choice)) : html`<span class="prompt">Tap ${asks_for_a_piece ? "a unit" : "a hex"} to guess.</span>`}
    ${none ? guess(none, "") : nothing} ${guess("Show me", null)}
  </div>`;
  return html`
    <p class="sentence" data-step=${scene.step.node}>${withNamesInBold(question, scene)}</p>
    ${session.canPlay ? guesses : nothing}
  `;
}

/**
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 * @param {Grade} verdict
 */
export const lessonVerdict = (scene, dialogs, { is_right, text, why_not, moral }) => html`
  <div role="alert"><h3 class=${is_right ? "right" : nothing}>${text}</h3></div>
  ${why_not ? explanationText(why_not, scene, dialogs) : nothing}
  <p class="quiet">${moral}</p>
`;

/** @param {Session} session */
export const tryAgain = (session) => html`<span class="lesson-buttons">
  <button class="button" @click=${() => session.command({ do: "ask-again" })}>Try again</button>
</span>`;

/** @param {Lesson} lesson */
export const nextLesson = ({ next }) =>
  next
    ? html`<form class="lesson-buttons" method="post" action=${new URL(`lessons/${next}`, lobbyUrl).href}>
        <button class="button primary" data-primary>Next lesson</button>
      </form>`
    : html`<a class="button primary" data-primary href="${lobbyUrl.href}#lessons">All lessons</a>`;
