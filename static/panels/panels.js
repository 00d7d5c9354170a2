/** @import { Panel, Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { choreList } from "./stepper.js";
import { roster } from "./widgets/basic.js";
import { drawWidget } from "./widgets/index.js";

/**
 * @param {string} name
 * @param {unknown} content
 */
const region = (name, content) => html`
  <section class="panel" aria-label=${name}>
    <h2>${name}</h2>
    ${content}
  </section>
`;

/**
 * @param {Session} session
 * @param {Panel} panel
 */
const panelContent = (session, { title, note, widgets }) => html`
  <h3>${title} <span class="quiet">${note}</span></h3>
  ${widgets.map((widget) => drawWidget(widget, session))}
`;

/** @param {Session} session */
export function detailPanels(session) {
  /** @type {(panel: Panel | undefined, hint: string) => unknown} */
  const orHint = (panel, hint) => (panel ? panelContent(session, panel) : html`<p class="quiet">${hint}</p>`);
  const { details } = session;
  return [
    region("Unit", orHint(details?.unit, "Pick any piece on the board to see it here. Drag one to move it.")),
    region("Trait", orHint(details?.trait, "The rules that an enemy follows.")),
    region("Squad", orHint(details?.squad, "Who it acts with, and in what order.")),
  ];
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
function turnOrder(session, { order }) {
  const groups = order.map(
    ({ title, note, entries }, index) => html`
      <h3><span class="rank">${index + 1}</span> ${title} <span class="quiet">${note}</span></h3>
      ${roster({ entries }, session)}
    `,
  );
  return region("Turn order", groups.length ? groups : html`<p class="quiet">No enemy is in play.</p>`);
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
export function overviewPanels(session, scene) {
  /** @param {Panel} panel */
  const ownPanel = ({ title, note, widgets }) =>
    region(title, [
      note ? html`<h3>${note}</h3>` : nothing,
      widgets.map((widget) => drawWidget(widget, session)),
    ]);
  const hasChores = !scene.timeline.is_stepped && scene.step.chores.length > 0;
  const chores = hasChores ? region("On the real board", choreList(scene)) : nothing;
  return html`${scene.panels.map(ownPanel)} ${turnOrder(session, scene)} ${chores}`;
}
