/** @import { Action, CardEffect, CardFace, CardNumber, LaidCard, Mat } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import { html, nothing } from "../../vendor/lit-html/lit-html.js";
import { about } from "../parts.js";
import { pattern } from "./pattern.js";
import { die, symbol } from "./symbols.js";

/** @param {CardNumber} figure */
const figure = ({ label, value, glyph }) => html`
  <div class="card-figure ${glyph ? "" : "ringed"}" role="img" aria-label="${label} ${value}">
    ${glyph ? symbol(glyph) : nothing} <b>${value}</b> <small>${label}</small>
  </div>
`;

/** @param {CardEffect} effect */
const effect = ({ faces, text, is_lit }) => html`
  <div class="card-effect ${is_lit ? "lit" : ""}"><span>${faces.map(die)}</span> ${text}</div>
`;

/** @param {CardNumber} figure */
const diamond = ({ label, value }) =>
  html`<span class="card-emblem" role="img" aria-label="${label} ${value}">${value}</span>`;

/** @param {CardFace} widget */
export const card = ({ title, colour, picture, figures, emblem, head, effects, grid, foot }) => html`
  <div class="card-face" style="--tint: ${colour}" role="group" aria-label="Card: ${title}">
    <div class="card-left">${figures.map(figure)}</div>
    <div class="card-picture">${symbol(picture)}</div>
    <div class="card-right">
      ${head ? figure(head) : nothing} ${effects.map(effect)} ${grid ? pattern(grid) : nothing}
    </div>
    <div class="card-title">
      ${emblem ? diamond(emblem) : nothing} <span class="card-name">${title}</span> ${foot ? figure(foot) : nothing}
    </div>
  </div>
`;

/**
 * @param {Action} action
 * @param {Session} session
 */
const button = (action, session) => html`
  <button class="mat-action" aria-label=${action.note} title=${action.note} data-about=${about(action)}
    ?disabled=${action.disabled || !session.canPlay} @click=${() => session.run(action.procedure, action.arguments)}>${action.label}</button>
`;

/**
 * @param {LaidCard} laid
 * @param {Session} session
 */
const laidCard = ({ entry, colour, picture, action }, session) => html`
  <li class="laid-card ${entry.tone}" style="--tint: ${colour}">
    <button aria-pressed=${session.selected === entry.subject} @click=${() => session.pick(entry.subject)}>
      ${symbol(picture)} <span>${entry.label} <small>${entry.status}</small></span>
    </button>
    ${button(action, session)}
  </li>
`;

/**
 * @param {Mat} widget
 * @param {Session} session
 */
export const mat = ({ owner, area, cards, action }, session) => html`
  <div class="mat" role="group" aria-label=${owner.label}>
    <button class="entry" @click=${() => session.pick(owner.subject)}>
      <b>${owner.label}</b> <small>${owner.status}</small>
    </button>
    <div class="mat-area" role="group" aria-label=${area}>
      <small>${area}</small> ${button(action, session)}
      <ul>${cards.map((laid) => laidCard(laid, session))}</ul>
    </div>
  </div>
`;
