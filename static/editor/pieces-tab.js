/** @import { EditorView, Scene, SectionSummary, Spot } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { art } from "../page.js";
import { html, nothing, svg } from "../vendor/lit-html/lit-html.js";
import { adders } from "./lists.js";
import { hexStroke } from "./strokes.js";
import { brushButton, emptyHex } from "./terrain-tab.js";
import { bareToken, tokenDialog } from "./token-dialog.js";

const ERASER = "eraser";

/** Stamps units and markers, and takes them off. */
export class PiecesTab {
  #editor;
  #gathering;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#gathering = hexStroke((hexes) => this.#apply(hexes), editor.session.changed);
  }

  get #kind() {
    const kinds = this.#editor.view?.kinds;
    return this.#editor.piece ? kinds?.find(({ id }) => `kind:${id}` === this.#editor.piece) : kinds?.[0];
  }

  get #section() {
    return this.#editor.view?.sections.find(({ title }) => title === this.#editor.piece);
  }

  /** With a unit in hand, a drag still moves a token or pans. */
  get stroke() {
    return this.#kind ? undefined : this.#gathering;
  }

  get marks() {
    return this.#gathering.marks;
  }

  /** @param {Spot} spot */
  tap(spot) {
    const [{ session }, kind, unit] = [this.#editor, this.#kind, this.#editor.unitOn(spot)];
    if (!kind) this.#gathering.tap(spot);
    else if (unit) this.#editor.show("Rosters", ["units", unit]);
    else if (spot.hex) session.command({ do: "stamp", kind: kind.like, at: spot.hex });
  }

  /** @param {string[]} hexes */
  async #apply(hexes) {
    const section = this.#section;
    if (!section) return this.#editor.session.command({ do: "erase-pieces", hexes });
    const command = /** @type {const} */ ({ do: "put-markers", path: section.path, hexes });
    return section.spread === "hexes"
      ? this.#editor.addAndOpen(section, command)
      : this.#editor.session.command(command);
  }

  /**
   * @param {EditorView} view
   * @param {Scene} _scene
   * @param {Dialogs} dialogs
   */
  draw({ kinds, sections }, _scene, dialogs) {
    const [editor, picked, [kindSection]] = [this.#editor, this.#kind, sections];
    const form = picked?.path ?? picked?.source;
    /** @param {string} brush */
    const pick = (brush) => () => {
      this.#editor.piece = brush;
      editor.session.changed();
    };
    /** @param {SectionSummary} section */
    const marker = ({ title, noun, glyph }) =>
      brushButton(
        noun,
        svg`${emptyHex}<path class="spot" d="M0 0${art.glyphs[glyph]?.path ?? "m-8-8h16v16h-16z"}" />`,
        title === this.#editor.piece,
        pick(title),
      );
    const types = sections.filter(({ holds }) => holds === "kinds");
    const fresh = kindSection.fresh.filter(
      (it) => it.startsWith("New") || it === `Make ${picked?.label} a kind`,
    );
    return html`
      <div class="brushes paints">
        ${kinds.map((kind) => brushButton(kind.label, bareToken(kind, kind.style.photo), kind === picked, pick(`kind:${kind.id}`)))}
        ${sections.filter(({ spread }) => spread !== null).map(marker)}
        ${brushButton("take off", svg`${emptyHex}<path class="strike" d="M-12-12 12 12M12-12-12 12" />`, this.#editor.piece === ERASER, pick(ERASER))}
      </div>
      <p class="quiet">${this.#advice}</p>
      <div class="actions row">
        ${form ? html`<button class="button" @click=${() => editor.show("Rosters", form)}>Change ${picked?.label}</button>` : nothing}
        ${picked ? html`<button class="button" @click=${() => dialogs.open(tokenDialog(editor, dialogs, picked))}>Picture and colour</button>` : nothing}
        ${adders(editor, { ...kindSection, fresh })}
      </div>
      ${types.map((it) => html`${it.keys?.length ? nothing : html`<p>${it.hint}</p>`}${adders(editor, it)}`)}
    `;
  }

  get #advice() {
    if (this.#kind)
      return `Tap hexes to put ${this.#kind.label} on them. Drag a unit to move it, or tap it to change it.`;
    if (!this.#section) return "Tap a unit or a marker to take it off.";
    const { noun, spread, hint } = this.#section;
    return spread === "hexes"
      ? `Drag over the hexes of one new ${noun}. ${hint}`
      : `Each tap on the board adds one ${noun}. ${hint}`;
  }
}
