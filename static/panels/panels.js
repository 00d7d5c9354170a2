/** @import { Panel, Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
/** @import { Dialogs } from "./dialogs.js" */
import { device } from "../device.js";
import { icon } from "../icons.js";
import { pageData } from "../page.js";
import { guard } from "../vendor/lit-html/directives/guard.js";
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { explanationText } from "./explanations.js";
import { lessonVerdict } from "./lesson.js";
import { boardChangeList } from "./stepper.js";
import { entryButton, entryList } from "./widgets/basic.js";
import { drawWidget } from "./widgets/index.js";

/**
 * @param {string} name
 * @param {unknown} content
 * @param {string} [look]
 */
const region = (name, content, look = "") => html`
  <section class="panel ${look}" aria-label=${name}>
    <h2>${name}</h2>
    ${content}
  </section>
`;

/**
 * @param {Session} session
 * @param {Panel[]} panels The ruleset's own.
 */
const ownPanels = (session, panels) =>
  repeat(
    panels,
    ({ title }, index) => `${title} ${index}`,
    ({ title, note, widgets, is_folded }) => {
      const drawn = widgets.map((widget) => drawWidget(widget, session));
      if (!is_folded || pageData.isTv) return region(title, [note ? html`<h3>${note}</h3>` : nothing, drawn]);
      return html`<section class="panel folded" aria-label=${title}><details>
        <summary><h2>${title}</h2> <span>${note}</span> ${icon("down")}</summary>
        <div class="folded-part">${drawn}</div>
      </details></section>`;
    },
  );

/**
 * @param {Session} session
 * @param {Panel} panel
 */
const panelContent = (session, { title, note, widgets }) => html`
  <h3>${title} <span class="quiet">${note}</span></h3>
  ${widgets.map((widget) => drawWidget(widget, session))}
`;

/** @param {Scene} scene */
const firstSteps = ({ primary }) => html`<ol>
  <li>Drag a hero. Before you let go, you see what the enemies would do.</li>
  <li>Press <b>${primary.label}</b>, and then the same button for each enemy.</li>
  <li>On any step, press <b>Why not?</b> and tap another unit or hex.</li>
</ol>`;

/**
 * @param {Session} session
 * @param {Scene} scene
 */
const isFirstVisit = ({ canPlay, details, tool }, { step, lesson }) =>
  !device.hasPlayed && canPlay && step.kind === "start" && !(details || tool || lesson);

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
function toolPanels(session, scene, dialogs) {
  const { tool, forecaster } = session;
  const { unit, at, title } = forecaster.supposing ?? {};
  const mover = tool?.takesTheColumn ? undefined : scene.tokens.find(({ id }) => id === unit);
  const heading = mover ? `If ${mover.label} stood on ${at}` : title;
  const verdict = scene.lesson?.verdict;
  const close = html`<button class="close" aria-label="Close ${tool?.title}" @click=${() => session.use(null)}>${icon("close")}</button>`;
  return [
    heading
      ? region(
          "Forecast",
          [html`<h3>${heading}</h3>`, explanationText(forecaster.explanation, scene, dialogs)],
          "tool",
        )
      : nothing,
    tool ? region(tool.title, [close, tool.panel(scene, dialogs)], "tool") : nothing,
    verdict ? region("Lesson", lessonVerdict(scene, dialogs, verdict), "tool") : nothing,
  ];
}

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
export function detailPanels(session, scene, dialogs) {
  /** @type {(panel: Panel | undefined, hint: string) => unknown} */
  const orHint = (panel, hint) => (panel ? panelContent(session, panel) : html`<p class="quiet">${hint}</p>`);
  const { details } = session;
  if (pageData.isTv)
    return ownPanels(
      session,
      scene.panels.filter(({ on_tv }) => on_tv),
    );
  if (session.tool?.takesTheColumn) return [toolPanels(session, scene, dialogs)];
  const advice = scene.lesson?.is_asking
    ? "Make your guess, and then see here how it is decided."
    : `Pick any piece on the board to see it here.${session.canPlay ? " Drag one to move it." : ""}`;
  return [
    toolPanels(session, scene, dialogs),
    isFirstVisit(session, scene) ? region("Try this", firstSteps(scene), "welcome") : nothing,
    region("Unit", orHint(details?.unit, advice)),
    region("Trait", orHint(details?.trait, "The rules that an enemy follows.")),
    region("Squad", orHint(details?.squad, "Who it acts with, and in what order.")),
  ];
}

/**
 * @param {Session} session
 * @param {Scene} scene
 */
function turnOrder(session, { order }) {
  const groups = order.map((group, index) =>
    guard([group], () => {
      const heading = html`<span class="rank">${index + 1}</span> <b>${group.title}</b> <span class="quiet">${group.note}</span>`;
      const isLone = group.entries.length === 1 && group.entries[0].label === group.title;
      return isLone
        ? entryButton(group.entries[0], session, html`<span class="lone">${heading}</span>`)
        : html`<h3>${heading}</h3> ${entryList(group, session)}`;
    }),
  );
  return region("Turn order", groups.length ? groups : html`<p class="quiet">No enemy is in play.</p>`);
}

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
export function overviewPanels(session, scene, dialogs) {
  if (pageData.isTv) {
    const ofWhoActs = [session.details?.unit, session.details?.trait].map((panel) =>
      panel?.on_tv ? region("Card", panelContent(session, panel)) : nothing,
    );
    return html`${turnOrder(session, scene)} ${ofWhoActs}`;
  }
  const hasChanges = !scene.timeline.is_stepped && scene.step.board_changes.length > 0;
  const changes = hasChanges ? region("On the real board", boardChangeList(scene)) : nothing;
  return html`${session.tool?.beside?.(scene, dialogs)} ${ownPanels(session, scene.panels)} ${turnOrder(session, scene)} ${changes}`;
}
