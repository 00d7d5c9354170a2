/** @import { Session } from "../session.js" */
import { icon } from "../icons.js";
import { element } from "../page.js";
import { Probe } from "../tools/probe.js";
import { html, render } from "../vendor/lit-html/lit-html.js";

const TABS = Object.entries({
  Unit: '[aria-label="Unit"]',
  Trait: '[aria-label="Trait"]',
  Squad: '[aria-label="Squad"]',
  Table: "#overview",
});

/** Keeps what matters scrolled into view, and runs the bottom sheet that holds the panels on a phone. */
export class Sheet {
  #sheet = element("sheet");
  /** @type {unknown} */
  #followed;
  /** @type {unknown} */
  #asked;

  constructor() {
    this.#setOpen(true);
    this.#sheet.addEventListener("scroll", () => this.#setOpen(!this.#sheet.classList.contains("closed")));
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#sheet.classList.toggle("closed", !isOpen);
    const { top, height } = this.#sheet.getBoundingClientRect();
    /** @param {string[]} tab */
    const hasBegun = ([, selector]) =>
      Number(this.#sheet.querySelector(selector)?.getBoundingClientRect().top) < top + height / 2;
    const current = isOpen ? (TABS.findLast(hasBegun) ?? TABS[0])[0] : "";
    render(
      html`
        ${TABS.map(([name, selector]) => html`<button aria-current=${name === current} @click=${() => this.#jumpTo(selector)}>${name}</button>`)}
        <button class="fold" aria-label="Panels" aria-expanded=${isOpen} @click=${() => this.#setOpen(!isOpen)}>
          ${icon("down")}
        </button>
      `,
      element("sheet-tabs"),
    );
  }

  /** @param {string} selector */
  #jumpTo(selector) {
    this.#setOpen(true);
    this.#sheet.querySelector(selector)?.scrollIntoView({ block: "start" });
  }

  /**
   * A tool's panel stays in view for as long as it is open.
   * @param {Element} tool
   * @param {unknown} asked It comes back when asked about an entry further down.
   */
  #keepInView(tool, asked) {
    if (tool === this.#followed && asked === this.#asked) return;
    [this.#followed, this.#asked] = [tool, asked];
    if (tool.ariaLabel !== "Forecast") this.#setOpen(true); // The board must not move under a dragged token.
    tool.scrollIntoView({ block: "start" });
  }

  /** @param {boolean} hasOwnPanels They are above the turn order, and come back into view when nobody acts. */
  #followTheOrder(hasOwnPanels) {
    const acting = element("overview").querySelector('[aria-label="Turn order"] .acting');
    if (acting) acting.scrollIntoView({ block: "nearest" });
    else if (hasOwnPanels) element("overview").scrollTo({ top: 0 });
  }

  /** @param {Session} session */
  follow({ scene, details, selected, tool: inHand }) {
    const tool = this.#sheet.querySelector(".tool, .welcome");
    if (tool) return this.#keepInView(tool, inHand instanceof Probe && inHand.query);
    // A player's own action leaves the panels where they are, under the finger that may tap again.
    const step =
      scene?.timeline.is_stepped && (scene.step.source || !details) ? `step ${scene.step.node}` : "";
    const followed = selected ? `picked ${details?.subject}` : step;
    if (followed === this.#followed) return;
    const isFirst = this.#followed === undefined;
    this.#followed = followed;
    if (!followed && !isFirst) return;
    const isSheet = element("sheet-tabs").offsetHeight > 0;
    if (!isSheet && !selected) this.#followTheOrder(scene?.panels.length !== 0);
    if (isSheet && !details && (scene?.panels.length || !isFirst))
      return element("overview").scrollIntoView({ block: "start" });
    const fired = selected ? null : this.#sheet.querySelector(".fired");
    if (!fired) this.#sheet.querySelector(".panel")?.scrollIntoView({ block: "start" });
    else if (isSheet) fired.closest(".panel")?.scrollIntoView({ block: "start" });
    fired?.scrollIntoView({ block: "nearest" });
  }
}
