/** @import { Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

const MOST_TICKS = 60;

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function controls(session, { timeline }) {
  const { has_previous, has_next, number } = timeline;
  const play = session.isPlaying ? "Pause" : "Play";
  return html`
    <button class="button" aria-label="First step" title="First step" ?disabled=${number === 1}
      @click=${() => session.go("first")}>${icon("first")}</button>
    <button class="button" aria-label="Previous step" title="Previous step (P)" ?disabled=${!has_previous}
      @click=${() => session.go("previous")}>${icon("previous")}</button>
    <button class="button" aria-label=${play} title=${play} ?disabled=${!has_next}
      @click=${() => session.togglePlaying()}>${icon(session.isPlaying ? "pause" : "play")}</button>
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
function withNamesInBold(text, { tokens, markers }) {
  const labels = [...tokens, ...markers].map(({ label }) => label).filter((label) => text.includes(label));
  const escaped = labels
    .sort((one, other) => other.length - one.length)
    .map((label) => label.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const names = new RegExp(`(^|[\\s(])(${[...escaped, "[A-Z]{1,2}\\d{1,3}"].join("|")})(?![\\p{L}\\d])`, "u");
  return text.split(names).map((part, index) => (index % 3 === 2 ? html`<b>${part}</b>` : part));
}

/** @param {Scene} scene */
export function explanation(scene) {
  const { step } = scene;
  const reasons = step.kind === "start" ? ["Move your units, then press Enemy turn."] : step.reasons;
  return html`
    <p class="sentence">${withNamesInBold(step.text, scene)}</p>
    <p class="reasons">
      ${step.credit ? html`<span class="chip ${step.source}">${step.credit}</span>` : nothing} ${reasons.join(" ")}
    </p>
  `;
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function timeline(session, { timeline: { number, reached, count, is_turn, is_looking_back } }) {
  const shares = `--count: ${count}; --number: ${number}; --reached: ${reached}`;
  /** @param {Event} event */
  const jump = (event) => session.go(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return html`
    <span class="count">${is_turn ? `Step ${number} of ${count}` : "Your move"}</span>
    <span class="track ${count <= MOST_TICKS ? "ticked" : ""} ${is_turn ? "" : "idle"}" style=${shares}>
      <input type="range" aria-label="Timeline" min="1" max=${count} .value=${String(number)}
        ?disabled=${!is_turn} @change=${jump} />
    </span>
    ${is_looking_back ? html`<span class="chip looking-back">looking back</span>` : nothing}
  `;
}
