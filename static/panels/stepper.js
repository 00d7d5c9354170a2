/** @import { Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

import { answers } from "./questions.js";

const MOST_TICKS = 60;

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function controls(session, { timeline }) {
  const { has_previous = false, has_next = false, number = 1 } = session.canPlay ? timeline : {};
  const play = session.playback.isPlaying ? "Pause" : "Play";
  return html`
    <button class="button" aria-label="First step" title="First step" ?disabled=${number === 1}
      @click=${() => session.go("first")}>${icon("first")}</button>
    <button class="button" aria-label="Previous step" title="Previous step (P)" ?disabled=${!has_previous}
      @click=${() => session.go("previous")}>${icon("previous")}</button>
    <button class="button" aria-label=${play} title=${play} ?disabled=${!has_next}
      @click=${() => session.togglePlaying()}>${icon(session.playback.isPlaying ? "pause" : "play")}</button>
    <button class="button primary wide" aria-label="Next step" title="Next step (N)" ?disabled=${!has_next}
      @click=${() => session.go("next")}>Next ${icon("next")}</button>
    <button class="button" aria-label="Last step" title="Last step" ?disabled=${!has_next}
      @click=${() => session.go("last")}>${icon("last")}</button>
  `;
}

/**
 * Picks out the names of pieces and hexes, so that a sentence can be taken in at a glance.
 * @param {string} text
 * @param {Scene} scene
 */
function withNamesInBold(text, { tokens, markers, order }) {
  const labels = [...tokens, ...markers, ...order.flatMap(({ entries }) => entries)]
    .map(({ label }) => label)
    .filter((label) => text.includes(label));
  const escaped = labels
    .sort((one, other) => other.length - one.length)
    .map((label) => label.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const names = new RegExp(`(^|[\\s(])(${[...escaped, "[A-Z]{1,2}\\d{1,3}"].join("|")})(?![\\p{L}\\d])`, "u");
  return text.split(names).map((part, index) => (index % 3 === 2 ? html`<b>${part}</b>` : part));
}

/** @param {Scene} scene */
export const choreList = (scene) => html`
  <ul class="chores" aria-label="To change on the real board">
    ${scene.step.chores.map((chore) => html`<li>${withNamesInBold(chore, scene)}</li>`)}
  </ul>
`;

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function explanation(session, scene) {
  const { text, kind, credit, source, aside, reasons } = scene.step;
  const hint = scene.panels.length ? [] : ["Move your units, then press Enemy turn."];
  const shown = aside && session.showsAsides ? [aside.text] : kind === "start" ? hint : reasons;
  const toggle =
    aside &&
    html`<button class="chip" aria-pressed=${session.showsAsides} @click=${() => session.update({ showsAsides: !session.showsAsides })}>${aside.label}</button>`;
  return html`
    <p class="sentence" data-step=${scene.step.node}>${withNamesInBold(text, scene)}</p>
    <p class="reasons" ?hidden=${!credit && !shown.length}>
      ${credit ? html`<span class="chip ${source}">${credit}</span>` : nothing} ${toggle} ${shown.join(" ")}
    </p>
    ${scene.timeline.is_stepped ? choreList(scene) : nothing}
    ${answers(session, scene)}
  `;
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function timeline(session, scene) {
  const { number, reached, count, is_stepped, is_open_ended, is_looking_back } = scene.timeline;
  const progress = is_open_ended ? `Step ${number}` : `Step ${number} of ${count}`;
  const shares = `--count: ${count}; --number: ${number}; --reached: ${reached}`;
  /** @param {Event} event */
  const jump = (event) => session.go(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return html`
    <span class="count"><span class="on-phones">Round ${scene.round} · </span>${is_stepped ? progress : "Your move"}</span>
    <span class="track ${count <= MOST_TICKS ? "ticked" : ""} ${is_stepped ? "" : "idle"}" style=${shares}>
      <input type="range" aria-label="Timeline" min="1" max=${count} .value=${String(number)}
        ?disabled=${!is_stepped || !session.canPlay} @change=${jump} />
    </span>
    ${is_looking_back ? html`<button class="chip looking-back" ?disabled=${!session.canPlay} @click=${() => session.go("now")}>Back to now</button>` : nothing}
  `;
}
