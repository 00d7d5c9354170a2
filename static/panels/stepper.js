/** @import { Result, Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
/** @import { Dialogs } from "./dialogs.js" */
import { icon } from "../icons.js";
import { isReplay, pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { explanationText, ruleTexts, withNamesInBold } from "./explanations.js";
import { lessonQuestion } from "./lesson.js";
import { answers } from "./questions.js";

const MOST_TICKS = 60;

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function controls(session, { timeline }) {
  const { has_previous, number } = timeline;
  const has_next = session.stepsAlone ? timeline.is_looking_back : timeline.has_next;
  const play = session.playback.isPlaying ? "Pause" : "Play";
  // For someone who can only look, the primary button does this.
  const next = html`<button class="button next-step" aria-label="Next step" title="Next step (N)"
    ?disabled=${!has_next} @click=${() => session.go("next")}><span class="optional">Step</span>${icon("next")}</button>`;
  return html`
    <button class="button raise on-short-screens" aria-expanded=${session.isSheetRaised}
      @click=${() => session.update({ isSheetRaised: !session.isSheetRaised, drawerOf: undefined })}>
      ${icon(session.isSheetRaised ? "down" : "up")}Panels
    </button>
    <button class="button optional" aria-label="Start of the game" title="Start of the game (Home)" ?disabled=${!has_previous}
      @click=${() => session.go("start")}>${icon("start")}</button>
    <button class="button optional" aria-label="First step" title="First step of this turn (F)" ?disabled=${number === 1}
      @click=${() => session.go("first")}>${icon("first")}</button>
    <button class="button" aria-label="Previous step" title="Previous step (P)" ?disabled=${!has_previous}
      @click=${() => session.go("previous")}>${icon("previous")}</button>
    <button class="button play" aria-label=${play} title=${play} ?disabled=${!has_next}
      @click=${() => session.togglePlaying()}>${icon(session.playback.isPlaying ? "pause" : "play")}</button>
    ${session.stepsAlone ? nothing : next}
    <button class="button last-step" aria-label="Last step" title="Last step" ?disabled=${!has_next}
      @click=${() => session.go("last")}>${icon("last")}</button>
  `;
}

/** @param {Scene} scene */
export const boardChangeList = (scene) => html`
  <ul class="board-changes" aria-label="To change on the real board">
    ${scene.step.board_changes.map((change) => html`<li>${withNamesInBold(change, scene)}</li>`)}
  </ul>
`;

/**
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
function creditChip(scene, dialogs) {
  const { credit, source, rules } = scene.step;
  if (!credit) return nothing;
  if (!rules.length) return html`<span class="chip ${source}">${credit}</span>`;
  return html`<button class="chip ${source}" title="Read the rule" @click=${() => dialogs.open(ruleTexts(rules, scene))}>${credit}</button>`;
}

/** @param {Result} result */
const result = ({ winner, text }) =>
  html`<p class="result ${winner}"><strong>${winner === "player" ? "Victory!" : "Defeat."}</strong> ${text}</p>`;

/**
 * At the end of a turn, the list of changes says it all.
 * @param {Session} session
 * @param {Scene} scene
 */
function hurriedPast({ presses }, scene) {
  const { node, texts } = presses.hurriedPast;
  if (node !== scene.step.node || !texts.length || scene.step.board_changes.length) return nothing;
  return html`<p class="hurried-past">Just before: ${withNamesInBold(texts.join(" "), scene)}</p>`;
}

/** @param {Scene} scene */
const writtenNotes = ({ notes }) =>
  notes
    .filter(({ text }) => text)
    .map(
      ({ who, hexes, text }) =>
        html`<p class="written-note"><b>${who}${hexes.map((name) => ` on ${name}`)}:</b> ${text}</p>`,
    );

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
export function explanation(session, scene, dialogs) {
  if (scene.lesson?.is_asking && !session.isAlone) return lessonQuestion(session, scene, scene.lesson);
  const { text, kind, credit, aside, reasons, sequel, undone, instruction, node } = scene.step;
  const hint =
    scene.panels.length || !scene.tokens.length || !session.canPlay || scene.primary.does !== "enemy-turn"
      ? []
      : ["Move your units, then press Enemy turn."];
  const shown = aside && session.showsAsides ? [aside.text] : kind === "start" ? hint : reasons;
  const toggle =
    aside &&
    html`<button class="chip aside" aria-pressed=${session.showsAsides} @click=${() => session.update({ showsAsides: !session.showsAsides })}>${aside.label}</button>`;
  return html`
    ${undone ? html`<p class="undone"><b>Undone:</b> ${undone}</p>` : nothing}
    ${scene.result ? result(scene.result) : nothing}
    ${instruction && instruction.text !== text ? html`<p class="instruction">${withNamesInBold(instruction.text, scene)}</p>` : nothing}
    <p class="sentence ${scene.step.question ? "asks" : ""}" data-step=${node} ?hidden=${text === scene.result?.text}>${withNamesInBold(text, scene)}</p>
    ${scene.timeline.is_stepped ? boardChangeList(scene) : nothing}
    <p class="reasons" ?hidden=${!credit && !shown.length}>${creditChip(scene, dialogs)} ${toggle} ${shown.join(" ")}</p>
    ${sequel ? html`<p class="sequel">${withNamesInBold(sequel, scene)}</p>` : nothing}
    ${writtenNotes(scene)}
    ${pageData.isTv && session.explanation ? explanationText(session.explanation, scene, dialogs) : nothing}
    ${answers(session, scene)}
    ${hurriedPast(session, scene)}
  `;
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function timeline(session, scene) {
  const { number, reached, count, is_stepped, is_open_ended } = scene.timeline;
  const progress = is_open_ended ? `Step ${number}` : `Step ${number} of ${count}`;
  const shares = `--count: ${count}; --number: ${number}; --reached: ${reached}`;
  /** @param {Event} event */
  const jump = (event) => session.go(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return html`
    <span class="count"><span class="on-phones">Round ${scene.timeline.round} · </span>${is_stepped ? progress : isReplay ? "Between turns" : "Your move"}</span>
    <span class="track ${count <= MOST_TICKS ? "ticked" : ""} ${is_stepped ? "" : "idle"}" style=${shares}>
      <input type="range" aria-label="Timeline" min="1" max=${count} .value=${String(number)}
        ?disabled=${!is_stepped} @change=${jump} />
    </span>
  `;
}
