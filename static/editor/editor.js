/** @import { Command, EditorView, Path, Scene, Spot, UnveiledBoard } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Session } from "../session.js" */
/** @import { Tool } from "../tools/tool.js" */
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { BoardTab } from "./board-tab.js";
import { GameTab } from "./game-tab.js";
import { nextTurn } from "./next-turn.js";
import { isSamePath, sectionAt, successor } from "./paths.js";
import { PiecesTab } from "./pieces-tab.js";
import { RostersTab } from "./rosters-tab.js";
import { TerrainTab } from "./terrain-tab.js";
import { importWaitingFiles } from "./waiting-files.js";

/** @typedef {Partial<Tool> & {home?: Path, draw: (view: EditorView, scene: Scene, dialogs: Dialogs) => unknown}} Tab */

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
  /** @type {UnveiledBoard | null | undefined} */
  #unveiled;
  /** @type {WeakMap<Scene, Scene>} The board is redrawn whenever it is given another object. */
  #unveiledScenes = new WeakMap();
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
      Game: new GameTab(this),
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

  get photoPins() {
    return this.#tab.photoPins;
  }

  /** @param {Scene} scene */
  unveil(scene) {
    const more = this.#unveiled;
    if (!more) return scene;
    /** @type {<T extends {id: string}>(shown: T[], hidden: T[]) => T[]} */
    const both = (shown, hidden) => [
      ...hidden.filter(({ id }) => shown.every((it) => it.id !== id)),
      ...shown,
    ];
    const whole = this.#unveiledScenes.get(scene) ?? {
      ...scene,
      board: more.board,
      tokens: both(scene.tokens, more.tokens),
      markers: both(scene.markers, more.markers),
      pictures: { ...scene.pictures, ...more.pictures },
      marks: [...scene.marks, ...more.marks],
    };
    this.#unveiledScenes.set(scene, whole);
    return whole;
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

  /** @param {Dialogs} dialogs */
  importWaitingFiles(dialogs) {
    return importWaitingFiles(this, dialogs);
  }

  /** @returns {Promise<void>} Once the latest view has come. */
  refresh() {
    this.#refreshing = this.#fetch(++this.#asked);
    return this.#refreshing;
  }

  /** @param {number} asked */
  async #fetch(asked) {
    const { view, unveiled } = await this.session.askAboutStep("editor", { path: this.path });
    if (asked !== this.#asked) return this.#refreshing;
    if (!view) return;
    const [before, after] = [this.view?.game ?? this.view, view.game ?? view];
    const heir = after.opened || !this.path ? undefined : successor(this.path, before, after);
    if (heir) {
      this.path = heir;
      return this.refresh();
    }
    this.view = view;
    this.#unveiled = unveiled;
    this.#unveiledScenes = new WeakMap();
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
    this.path = path ?? this.#tab.home ?? null;
    this.session.changed();
    document.querySelector(".editor-tabs")?.scrollIntoView({ block: "nearest" });
    return this.refresh();
  }

  /**
   * Opens the form of the entry that a command adds to a section.
   * @param {{path: Path}} section
   * @param {Command} command
   */
  async addAndOpen({ path }, command) {
    if (this.#isAdding) return;
    this.#isAdding = true;
    const { home } = this.#tab;
    /** @type {{view?: EditorView}} */
    const { view } = (await this.session.command(command))
      ? await this.session.askAboutStep("editor", { path: home })
      : {};
    const added = sectionAt(path, view?.game ?? view)?.keys?.at(-1);
    if (added !== undefined) await this.show(home ? this.#current : "Rosters", [...path, added]);
    this.#isAdding = false;
    const name = document.querySelector(".fields > .text input");
    if (added !== undefined && name instanceof HTMLInputElement) name.select();
  }

  /**
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  beside(scene, dialogs) {
    return nextTurn(this.session, scene, dialogs);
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
      ${nextTurn(this.session, scene, dialogs)}
    `;
  }
}
