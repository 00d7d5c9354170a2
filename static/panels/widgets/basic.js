/** @import { Entry, EntryList, Heading, RuleList, Stats, Text } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { html, nothing } from "../../vendor/lit-html/lit-html.js";

/** @param {Stats} widget */
export const stats = ({ values }) => html`
  <dl class="stats">${values.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
`;

/** @param {Heading} widget */
export const heading = ({ title, note }) =>
  html`<h3 class="further">${title} <span class="quiet">${note}</span></h3>`;

/** @param {Text} widget */
export const text = ({ text, stress }) => html`<p class="quiet">${text} <strong>${stress}</strong></p>`;

/** @param {RuleList} widget */
export const rules = ({ rows }) => html`
  <ol class="rules">
    ${rows.map(
      ({
        label,
        state,
        note,
      }) => html`<li class=${state} aria-current=${state === "fired" ? "step" : nothing}>
        <span>${label}</span> ${note ? html`<small>${note}</small>` : nothing}
      </li>`,
    )}
  </ol>
`;

/**
 * @param {Entry} entry
 * @param {Session} session
 * @param {unknown} [name]
 */
export const entryButton = ({ subject, label, status, tone }, session, name = html`<span>${label}</span>`) =>
  html`<button class="entry ${tone}" @click=${() => session.pick(subject)}>${name} <small>${status}</small></button>`;

/**
 * @param {Pick<EntryList, "entries">} widget
 * @param {Session} session
 */
export const entryList = ({ entries }, session) =>
  html`<ul class="entry-list">${entries.map((entry) => html`<li>${entryButton(entry, session)}</li>`)}</ul>`;
