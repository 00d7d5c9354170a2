/** @import { Explanation, Rule, Scene } from "../types.js" */
/** @import { Dialogs, DialogContent } from "./dialogs.js" */
import { isReplay, rulesUrl } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/**
 * Picks out the names of pieces and hexes, so that a sentence can be taken in at a glance.
 * @param {string} text
 * @param {Scene} scene
 */
export function withNamesInBold(text, { tokens, markers, order }) {
  const labels = [...tokens, ...markers, ...order.flatMap(({ entries }) => entries)]
    .map(({ label }) => label)
    .filter((label) => text.includes(label));
  const escaped = labels
    .sort((one, other) => other.length - one.length)
    .map((label) => label.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // A stop or an “’s” goes with its name, or it could begin a line.
  const names = new RegExp(
    `(^|[\\s(–])((?:${[...escaped, "[A-Z]{1,2}\\d{1,3}"].join("|")})(?![\\p{L}\\d])(?:’s|[.,;])?)`,
    "u",
  );
  return text.split(names).map((part, index) => (index % 3 === 2 ? html`<b>${part}</b>` : part));
}

/** @param {Rule} rule */
const sourceOf = ({ printed }) => (printed ? "printed" : "house");

/** @param {Rule} rule */
const sourceWords = ({ printed }) => (printed ? "printed rule" : "house default");

/**
 * @param {Rule[]} rules
 * @param {Scene} scene
 * @returns {DialogContent}
 */
export function ruleTexts(rules, scene) {
  const text = (/** @type {Rule} */ rule) => html`<section class="rule-text">
    <h3>${rule.title} <span class="chip ${sourceOf(rule)}">${sourceWords(rule)}</span></h3>
    <p>${scene.ruleset.rules[rule.id]}</p>
  </section>`;
  return {
    title: rules.length > 1 ? "The rules behind this" : "The rule behind this",
    content: () => html`
      ${rules.map(text)}
      <p class="quiet">
        A printed rule is from the game’s public rule pages, FAQ or fan references, in Hexplain’s words. A house default
        fills a gap in them.
      </p>
      ${isReplay ? nothing : html`<a class="button" href="${rulesUrl(scene)}#rule-${rules[0].id}" target="_blank">Read all the rules</a>`}
    `,
  };
}

/**
 * @param {Explanation | null} explanation
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
export function explanationText(explanation, scene, dialogs) {
  const { text = "", lines = [], rule = null } = explanation ?? {};
  return html`<div class="tool-explanation" aria-live="polite">
    <p>${withNamesInBold(text, scene)}</p>
    ${lines.map((line) => html`<p class="quiet">${withNamesInBold(line, scene)}</p>`)}
    ${
      rule
        ? html`<button class="chip ${sourceOf(rule)}" @click=${() => dialogs.open(ruleTexts([rule], scene))}>${sourceWords(rule)}: ${rule.title}</button>`
        : nothing
    }
  </div>`;
}
