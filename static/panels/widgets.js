/** @import { Action, Entry, Row, Widget } from "../types.js" */
/** @import { Session } from "../session.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/**
 * @param {Session} session
 * @param {Entry[]} entries
 */
export const roster = (session, entries) => html`
  <ul class="roster">
    ${entries.map(
      ({ subject, label, status, tone }) => html`<li>
        <button class="entry ${tone}" @click=${() => session.select(subject)}>
          <span>${label}</span> <small>${status}</small>
        </button>
      </li>`,
    )}
  </ul>
`;

/** @param {Row} row */
const ruleRow = ({ label, state, note }) => html`
  <li class=${state} aria-current=${state === "fired" ? "step" : nothing}>
    <span>${label}</span> ${note ? html`<small>${note}</small>` : nothing}
  </li>
`;

/**
 * @param {Session} session
 * @param {Action} action
 */
const actionButton = (session, action) => html`
  <button class="button" @click=${() => session.run(action.procedure, action.arguments)}>
    <span>${action.label}</span> <small>${action.note}</small>
  </button>
`;

/**
 * @param {Session} session
 * @param {Widget} widget
 */
export function drawWidget(session, widget) {
  switch (widget.kind) {
    case "stats":
      return html`<dl class="stats">
        ${widget.values.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
      </dl>`;
    case "text":
      return html`<p class="quiet">${widget.text} <strong>${widget.stress}</strong></p>`;
    case "rules":
      return html`<ol class="rules">${widget.rows.map(ruleRow)}</ol>`;
    case "roster":
      return roster(session, widget.entries);
    case "actions":
      return html`<div class="actions">${widget.actions.map((action) => actionButton(session, action))}</div>`;
  }
}
