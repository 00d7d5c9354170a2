/** @import { Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
/** @import { Dialogs } from "./dialogs.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { nextLesson } from "./lesson.js";
import { nextBattle } from "./next-battle.js";

/**
 * @typedef {object} Purpose
 * @property {string} label
 * @property {string} [note]
 * @property {(() => unknown) | false} press False while there is nothing that this person can do.
 * @property {boolean} [isGuarded] Whether it ignores taps for a moment on coming up, so that it is seen first.
 */

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 * @returns {Purpose}
 */
function purposeOf(session, { primary, timeline, lesson, step, order }, dialogs) {
  const { does, label, action, plays_on } = primary;
  if (session.stepsAlone)
    return { label: "Next step", press: timeline.is_looking_back && (() => session.go("next")) };
  if (lesson?.is_asking) return { label: "Make your guess", press: false };
  // In the middle of a press, the scene still names the enemy that is acting.
  if (does === "play")
    return { label: session.presses.isPlaying ? "Next enemy" : label, press: () => session.playNext() };
  if (does === "return") return { label, press: () => session.go("now") };
  const form = () => /** @type {HTMLFormElement | null} */ (document.querySelector(".answers form"));
  const press = {
    answer: () => {
      session.presses.pace ??= "presses";
      return step.question?.options.length ? session.answer(null) : form()?.requestSubmit();
    },
    run: action?.disabled === false && (() => session.begin(action, plays_on === true)),
    "enemy-turn": session.canStartTurn && (() => session.startTurn()),
    "next-battle": session.me.role === "host" && (() => dialogs.open(nextBattle(session, dialogs))),
  }[does];
  const whyNot = does === "next-battle" ? "The host begins it" : order.length ? "" : "No enemy is in play";
  return { label, note: action ? action.note : press ? "" : whyNot, press, isGuarded: true };
}

/**
 * The one button that does the next thing.
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
export function primaryButton(session, scene, dialogs) {
  if (scene.lesson?.verdict && !session.stepsAlone) return nextLesson(scene.lesson);
  const { label, note, press, isGuarded } = purposeOf(session, scene, dialogs);
  const purpose = [label, note, scene.line, scene.round, scene.step.question && scene.step.node].join();
  const onClick = () => {
    if (press && !session.presses.pressEarly()) press();
  };
  return html`<button class="button primary" data-primary data-guarded=${isGuarded ? purpose : nothing}
    aria-busy=${session.presses.isPlaying} ?disabled=${!press}
    @click=${onClick}><span>${label}</span>${note ? html` <small>${note}</small>` : nothing}</button>`;
}
