import { icon } from "../icons.js";
import { element } from "../page.js";
import { html, render } from "../vendor/lit-html/lit-html.js";

const TABS = Object.entries({
  Unit: '[aria-label="Unit"]',
  Trait: '[aria-label="Trait"]',
  Squad: '[aria-label="Squad"]',
  Table: "#overview",
});

/** On a phone the panels are in a sheet under the board, which has tabs and folds away. */
export class BottomSheet {
  #panels = element("panel-area");

  constructor() {
    this.setOpen(true);
    this.#panels.addEventListener("scroll", () => this.setOpen(!this.#panels.classList.contains("closed")));
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.#panels.classList.toggle("closed", !isOpen);
    const { top, height } = this.#panels.getBoundingClientRect();
    /** @param {string[]} tab */
    const hasBegun = ([, selector]) =>
      Number(this.#panels.querySelector(selector)?.getBoundingClientRect().top) < top + height / 2;
    const current = isOpen ? (TABS.findLast(hasBegun) ?? TABS[0])[0] : "";
    render(
      html`
        ${TABS.map(([name, selector]) => html`<button aria-current=${name === current} @click=${() => this.#jumpTo(selector)}>${name}</button>`)}
        <button class="fold" aria-label="Panels" aria-expanded=${isOpen} @click=${() => this.setOpen(!isOpen)}>
          ${icon("down")}
        </button>
      `,
      element("panel-tabs"),
    );
  }

  /** @param {string} selector */
  #jumpTo(selector) {
    this.setOpen(true);
    this.#panels.querySelector(selector)?.scrollIntoView({ block: "start" });
  }

  /** A wide screen has columns instead. */
  get isInUse() {
    return getComputedStyle(this.#panels).display !== "contents";
  }
}
