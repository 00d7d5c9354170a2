/** @import { Scene } from "./types.js" */
/** @import { Connect } from "./session.js" */
import { BoardView } from "./board/view.js";
import { listenForKeys } from "./keys.js";
import { element, isReplay, pageData } from "./page.js";
import { AutoScroll } from "./panels/auto-scroll.js";
import { banner } from "./panels/banner.js";
import { BottomSheet } from "./panels/bottom-sheet.js";
import { Dialogs } from "./panels/dialogs.js";
import { detailPanels, overviewPanels } from "./panels/panels.js";
import { primaryButton } from "./panels/primary.js";
import { watchScrolling } from "./panels/scroll-hints.js";
import { controls, explanation, timeline } from "./panels/stepper.js";
import { notice, toolbar } from "./panels/toolbar.js";
import { Session } from "./session.js";
import { Taps } from "./taps.js";
import { EDITOR, toggleTool, toolStrip } from "./tools/strip.js";
import { render } from "./vendor/lit-html/lit-html.js";

const TAP_IGNORED = "The table was changing as you tapped, so that tap did nothing. Look, and tap again.";

/** The button that the keyboard was on is gone or disabled, so it goes to whatever comes next. */
function passFocusOn() {
  const wanted = [".answers input", ".answers button", "[data-primary]:enabled", "#board"];
  const next = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
  if (next instanceof HTMLElement) next.focus();
}

/** @param {Scene} scene Tells apart the questions that a tap on the board can answer. */
function askedOnTheBoard({ line, step, lesson }) {
  const asks = lesson?.is_asking || step.question?.options.some(({ at }) => at);
  return asks ? `${line} ${step.node}` : "";
}

/**
 * What the styles lay the page out by.
 * @param {Session} session
 * @param {Scene} scene
 */
const pageStates = ({ tool, selected, presses, isSheetRaised, showsTools }, scene) => ({
  "has-own-panels": scene.panels.length > 0,
  "in-what-if": scene.is_what_if,
  "is-stepping": presses.pace === "steps",
  "has-tool": tool !== null,
  "has-wide-tool": tool?.takesTheColumn === true,
  "has-subject": Boolean(selected || tool || scene.lesson?.verdict || scene.primary.action?.disabled),
  "at-the-start": scene.step.kind === "start" && !scene.lesson,
  "is-raised": isSheetRaised,
  "shows-tools": showsTools,
});

/**
 * Puts the table page together, for a live table or a replay.
 * @param {Connect} connect
 */
export function start(connect) {
  let isDrawDue = false;
  /** @type {number | undefined} */
  let lastSecret;
  /** @type {Taps} */
  const taps = new Taps(() => session.isTurnedAway || session.notify({ text: TAP_IGNORED }));
  /** Everything that changes in one go is drawn once. */
  const drawSoon = () => {
    if (!isDrawDue) queueMicrotask(() => taps.paint(draw));
    isDrawDue = true;
  };
  const session = new Session(connect, drawSoon, taps);
  const [board, dialogs] = [new BoardView(session), new Dialogs(session)];
  const autoScroll = new AutoScroll(new BottomSheet());
  const markScrolling = watchScrolling();

  function draw() {
    isDrawDue = false;
    const focused = document.activeElement;
    const isOnABar = focused?.matches(":is(#toolbar, .stepper) :focus-visible");
    render(toolbar(session, dialogs), element("toolbar"));
    render(notice(session), element("notice"));
    dialogs.draw();
    const { scene } = session;
    if (!scene) return;
    const { title } = session.viewpoint;
    if (!isReplay && title && title !== element("title").textContent) {
      element("title").textContent = title;
      document.title = `${title} · Hexplain`;
    }
    taps.boardAsks(askedOnTheBoard(scene), session.isSending);
    for (const [name, holds] of Object.entries(pageStates(session, scene)))
      document.body.classList.toggle(name, holds);
    if (["#edit", "#import"].includes(location.hash)) {
      const hasFiles = location.hash === "#import";
      history.replaceState(null, "", location.pathname);
      toggleTool(session, EDITOR).then(() => hasFiles && session.tool?.importWaitingFiles?.(dialogs));
    }
    render(toolStrip(session), element("tools"));
    render(banner(session, scene, dialogs), element("banner"));
    render(overviewPanels(session, scene, dialogs), element("overview"));
    render(detailPanels(session, scene, dialogs), element("details"));
    render(controls(session, scene), element("controls"));
    render(primaryButton(session, scene, dialogs), element("primary"));
    render(explanation(session, scene, dialogs), element("explanation"));
    render(timeline(session, scene), element("timeline"));
    board.draw(scene);
    autoScroll.follow(session);
    markScrolling();
    // A secret has no usual answer, so whoever brought the question up is about to type.
    const secret = scene.step.question?.topic === "secret" ? scene.step.node : undefined;
    const isToType = secret !== undefined && secret !== lastSecret && session.isSending;
    lastSecret = secret;
    const isLost = focused && isOnABar && (!focused.isConnected || focused.matches(":disabled"));
    if (isToType || isLost) passFocusOn();
  }

  document.body.classList.toggle("tv", pageData.isTv === true);
  listenForKeys(session, board, dialogs);
  draw();
}
