/** @import { Session } from "../session.js" */
/** @import { BottomSheet } from "./bottom-sheet.js" */
import { element } from "../page.js";
import { QueryTool } from "../tools/query-tool.js";

/** Keeps the panel that matters scrolled into view. */
export class AutoScroll {
  #panels = element("panel-area");
  /** @type {unknown} */
  #followed;
  /** @type {unknown} */
  #asked;
  /** @type {number | undefined} */
  #step;
  #wasRaised = false;
  #bottomSheet;

  /** @param {BottomSheet} bottomSheet */
  constructor(bottomSheet) {
    this.#bottomSheet = bottomSheet;
  }

  /**
   * A tool's panel stays in view for as long as it is open.
   * @param {Element} tool
   * @param {unknown} asked It comes back when asked about an entry further down.
   */
  #keepInView(tool, asked) {
    if (tool === this.#followed && asked === this.#asked) return;
    [this.#followed, this.#asked] = [tool, asked];
    if (tool.ariaLabel !== "Forecast") this.#bottomSheet.setOpen(true); // The board must not move under a dragged token.
    tool.scrollIntoView({ block: "start" });
  }

  /** @param {boolean} hasOwnPanels They are above the turn order, and come back into view when nobody acts. */
  #followTheOrder(hasOwnPanels) {
    const acting = element("overview").querySelector('[aria-label="Turn order"] .acting');
    if (acting) acting.scrollIntoView({ block: "nearest" });
    else if (hasOwnPanels) element("overview").scrollTo({ top: 0 });
  }

  /** @param {Session} session */
  follow({ scene, details, selected, tool: picked, isSheetRaised }) {
    if (scene?.step.node !== this.#step) element("explanation").scrollTo({ top: 0 });
    this.#step = scene?.step.node;
    const tool = this.#panels.querySelector(".tool, .welcome");
    if (tool) return this.#keepInView(tool, picked instanceof QueryTool && picked.query);
    // A player's own action leaves the panels where they are, under the finger that may tap again.
    const step =
      scene?.timeline.is_stepped && (scene.step.source || !details) ? `step ${scene.step.node}` : "";
    const followed = selected ? `picked ${details?.subject}` : step;
    // A panel that is out of sight cannot be scrolled.
    const isFirst = this.#followed === undefined || (isSheetRaised && !this.#wasRaised && !selected);
    this.#wasRaised = isSheetRaised;
    if (followed === this.#followed && !isFirst) return;
    this.#followed = followed;
    if (!followed && !isFirst) return;
    const isSheet = this.#bottomSheet.isInUse;
    if (!isSheet && !selected) this.#followTheOrder(scene?.panels.length !== 0);
    if (isSheet && !details && (scene?.panels.length || !isFirst))
      return element("overview").scrollIntoView({ block: "start" });
    const fired = selected ? null : this.#panels.querySelector(".fired");
    if (!fired) this.#panels.querySelector(".panel")?.scrollIntoView({ block: "start" });
    else if (isSheet) fired.closest(".panel")?.scrollIntoView({ block: "start" });
    fired?.scrollIntoView({ block: "nearest" });
  }
}
