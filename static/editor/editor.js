/** @import { Command, EditorView, Path, Scene, SectionSummary, Spot } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Session } from "../session.js" */
/** @import { Tool } from "../tools/tool.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { BoardTab } from "./board-tab.js";
import { isSamePath, successor } from "./paths.js";
import { PiecesTab } from "./pieces-tab.js";
import { RostersTab } from "./rosters-tab.js";
import { TerrainTab } from "./terrain-tab.js";

/** @typedef {Partial<Tool> & {draw: (view: EditorView, scene: Scene, dialogs: Dialogs) => unknown}} Tab */

/** The editor's panel. Whichever tab is open says what taps and drags on the board do. */
export class Editor {
  title = "Edit";
  takesTheColumn = true;
  /** @type {EditorView | undefined} */
  view;
  /** @type {Path | null} The list or the form that is open. */
  path = null;
  /** @type {string | undefined} What Pieces has in hand: "kind:" and an id, a marker section's title, or the eraser. */
  piece;
  #isAdding = false;
  /** @type {Record<string, Tab>} */
  #tabs;
  #current = "Terrain";
  #asked = 0;
  #refreshing = Promise.resolve();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#tabs = {
      Terrain: new TerrainTab(this),
      Pieces: new PiecesTab(this),
      Rosters: new RostersTab(this),
      Board: new BoardTab(this),
    };
    session.select(null);
  }

  get #tab() {
    return this.#tabs[this.#current];
  }

  get stroke() {
    return this.#tab.stroke;
  }

  get marks() {
    return this.#tab.marks;
  }

  get showsOnlyPhoto() {
    return this.#tab.showsOnlyPhoto;
  }

  /** @param {Spot} spot */
  tap(spot) {
    this.#tab.tap?.(spot);
  }

  /**
   * @param {string} unit
   * @param {string} at
   */
  drop(unit, at) {
    return this.session.command({ do: "shift", unit, at });
  }

  /** @param {Spot} spot */
  unitOn({ subject }) {
    return this.session.scene?.tokens.find(({ id }) => id === subject)?.id;
  }

  /** @returns {Promise<void>} Once the latest view has come. */
  refresh() {
    this.#refreshing = this.#fetch(++this.#asked);
    return this.#refreshing;
  }

  /** @param {number} asked */
  async #fetch(asked) {
    const { view } = await this.session.askAboutStep("editor", { path: this.path });
    if (asked !== this.#asked) return this.#refreshing;
    if (!view) return;
    const heir = view.opened || !this.path ? undefined : successor(this.path, this.view, view);
    if (heir) {
      this.path = heir;
      return this.refresh();
    }
    this.view = view;
    const opened = this.view?.kinds.find(({ path }) => path && this.path && isSamePath(path, this.path));
    if (opened) this.piece = `kind:${opened.id}`;
    this.#tab.refresh?.();
    this.session.changed();
  }

  close() {
    this.#asked++;
    this.#refreshing = Promise.resolve();
    this.#tab.close?.();
  }

  /**
   * @param {string} name
   * @param {Path | null} [path]
   */
  show(name, path = null) {
    this.#tab.close?.();
    this.#current = name;
    this.path = path;
    this.session.changed();
    document.querySelector(".editor-tabs")?.scrollIntoView({ block: "nearest" });
    return this.refresh();
  }

  /**
   * Opens the form of the entry that a command adds to a section.
   * @param {SectionSummary} section
   * @param {Command} command
   */
  async addAndOpen({ path }, command) {
    if (this.#isAdding) return;
    this.#isAdding = true;
    const { view } = (await this.session.command(command))
      ? await this.session.askAboutStep("editor")
      : { view: undefined };
    const added = /** @type {EditorView | undefined} */ (view)?.sections
      .find((it) => isSamePath(it.path, path))
      ?.keys?.at(-1);
    if (added !== undefined) await this.show("Rosters", [...path, added]);
    this.#isAdding = false;
    const name = document.querySelector(".fields > .text input");
    if (added !== undefined && name instanceof HTMLInputElement) name.select();
  }

  /**
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  panel(scene, dialogs) {
    const tab = (/** @type {string} */ name) =>
      html`<button aria-pressed=${name === this.#current} @click=${() => this.show(name)}>${name}</button>`;
    return html`
      <div class="editor-tabs">${Object.keys(this.#tabs).map(tab)}</div>
      ${this.view ? this.#tab.draw(this.view, scene, dialogs) : nothing}
    `;
  }
}
