/** @import { DrawnCard, Gauges, SecretNumber } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { html, nothing } from "../../vendor/lit-html/lit-html.js";
import { about, onSubmit } from "../parts.js";
import { symbol } from "./symbols.js";

/**
 * @param {DrawnCard} widget
 * @param {Session} session
 */
export const drawnCard = ({ entry, initiative, columns, lines }, session) => html`
  <div class="drawn-card ${entry.tone}" role="group" aria-label="Card: ${entry.label}">
    <button @click=${() => session.pick(entry.subject)}>
      <b role="img" aria-label="Initiative ${initiative}">${initiative}</b>
      <span>${entry.label} <small>${entry.status}</small></span>
    </button>
    <table>
      ${lines.some((line) => line.length > 1) ? html`<tr>${columns.map((it) => html`<th scope="col">${it}</th>`)}</tr>` : nothing}
      ${lines.map((line) => html`<tr>${line.map((it) => html`<td colspan=${columns.length / line.length}>${it}</td>`)}</tr>`)}
    </table>
  </div>
`;

/**
 * @param {SecretNumber} widget
 * @param {Session} session
 */
export function secretNumber({ label, is_given, most, procedure, arguments: first }, session) {
  const submit = onSubmit(async ({ number }, form) => {
    const command = {
      do: /** @type {const} */ ("run"),
      procedure,
      arguments: [...first, String(Number(number))],
    };
    const round = session.scene?.round;
    // Everyone types at once, and one player's number does not outdate another's.
    if (await session.command(command, (scene) => scene.round === round)) form.reset();
  });
  return html`<form class="secret-number" @submit=${submit}>
    <span>${label} <small>${is_given ? "✓ is in" : "to come"}</small></span>
    ${
      session.canPlay
        ? html`<input type="number" inputmode="numeric" name="number" aria-label=${label} required min="0" max=${most}
            autocomplete="off" placeholder=${is_given ? "••" : ""} />
          <button class="button" aria-label="OK: ${label}" data-about=${first.join()}>OK</button>`
        : nothing
    }
  </form>`;
}

/**
 * @param {Gauges} widget
 * @param {Session} session
 */
export const gauges = ({ gauges }, session) => html`
  <div class="gauges">
    ${gauges.map(
      ({ glyph, colour, fill, action }) => html`<button class=${fill} style="--tint: ${colour}"
        aria-label="${action.label}: ${action.note}" title="${action.label}: ${action.note}" data-about=${about(action)}
        ?disabled=${!session.canPlay} @click=${() => session.run(action.procedure, action.arguments)}>${symbol(glyph)}</button>`,
    )}
  </div>
`;
