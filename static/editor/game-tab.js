/** @import { EditorView, GamePart, GameView, OpenedForm, Path, Scene, Spot, TraitRows } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { lobbyUrl, pageData } from "../page.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { withCode } from "./fields.js";
import { Form } from "./form.js";
import { actionMenu, adders, heading, link } from "./lists.js";
import { forecastIfAny } from "./next-turn.js";
import { isSamePath } from "./paths.js";
import { typing } from "./phrases.js";
import { RowList } from "./row-list.js";
import { fileButton, upload } from "./uploads.js";

const TRAITS = ["game", "traits"];

const tutorial = () =>
  html`<a class="button" href=${new URL("manual/designing-a-game", lobbyUrl).href} target="_blank">Tutorial</a>`;

/** The game's own rules: its traits, whose rows are sentences, and a form for each other part. */
export class GameTab {
  home = ["game"];
  /** @type {Form | undefined} */
  #form;
  /** @type {RowList | undefined} */
  #rows;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    typing.redraw = editor.session.changed;
  }

  /** @param {Spot} spot */
  tap(spot) {
    const trait = this.#editor.view?.game?.traits_of[this.#editor.unitOn(spot) ?? ""];
    if (trait) this.#open([...TRAITS, trait]);
  }

  refresh() {
    const { opened, rows, sections } = this.#editor.view?.game ?? {};
    if (opened) {
      this.#form ??= new Form(this.#editor);
      this.#form.entry = opened;
    } else this.#closeForms();
    if (rows) {
      this.#rows ??= new RowList(this.#editor, rows);
      this.#rows.update(rows);
    }
    if (sections?.length) forecastIfAny(this.#editor.session);
    else this.#editor.session.forecaster.stop();
  }

  #closeForms() {
    this.#form?.close();
    this.#rows?.close();
    this.#form = this.#rows = undefined;
  }

  close() {
    this.#closeForms();
    this.#editor.session.forecaster.stop();
  }

  /** @param {Path | null} path */
  #open(path) {
    return this.#editor.show("Game", path);
  }

  /**
   * @param {EditorView} view
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  draw({ game }, scene, dialogs) {
    if (!game) return nothing;
    if (!game.sections.length) return this.#builtIn(game, scene, dialogs);
    const path = this.#editor.path ?? [];
    const part = game.sections.find((it) => isSamePath(it.path, path.slice(0, 2)));
    const { opened } = game;
    const page =
      part && opened && this.#form
        ? this.#entry(part, opened, game.rows)
        : part?.noun && !isSamePath(part.path, TRAITS)
          ? [heading(part.title, () => this.#open(null)), this.#listing(part, part.note)]
          : this.#contents(game, scene, dialogs);
    return html`<div class="game-tab">${page}</div>`;
  }

  /**
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  #files(scene, dialogs) {
    return html`
      <a class="button" href="${pageData.key}/game-${scene.step.node}.toml" download>Download</a>
      ${fileButton("Upload", ".toml,.json", (files) => upload(this.#editor.session, dialogs, "game", files))}
    `;
  }

  #startAfresh() {
    return html`
      <button class="button" @click=${() => this.#editor.session.command({ do: "new-game" })}>Start a new game from nothing</button>
      <p class="quiet">It has one trait, which attacks and advances, and a fresh board. Undo brings this one back.</p>
    `;
  }

  /**
   * @param {GameView} game
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  #builtIn({ title, can_copy, is_file }, scene, dialogs) {
    const copy = html`
      <button class="button primary" @click=${() => this.#editor.session.command({ do: "copy-game" })}>Copy this game to change it</button>
      <p class="quiet">This board then plays your copy. Change a row, and see the enemies’ turn change.</p>
    `;
    return html`
      <h3>${title} <span class="quiet">a built-in game</span></h3>
      ${can_copy ? copy : html`<p class="quiet">Its rules are written as code, so they cannot be copied here. Its cards and options are under Rosters.</p>`}
      ${this.#startAfresh()}
      <div class="actions row">${is_file ? this.#files(scene, dialogs) : nothing} ${tutorial()}</div>
    `;
  }

  /**
   * @param {GameView} game
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  #contents({ title, sections }, scene, dialogs) {
    const traits = /** @type {GamePart} */ (sections.find(({ path }) => isSamePath(path, TRAITS)));
    const others = sections
      .filter((it) => it !== traits)
      .map((it) => link(it.title, it.keys?.length || "", () => this.#open(it.path)));
    return html`
      <h3>${title} <span class="quiet">your own game</span></h3>
      <div class="actions row">${this.#files(scene, dialogs)} ${tutorial()}</div>
      <h3>Traits <span class="quiet">Tap an enemy to open its own.</span></h3>
      ${this.#listing(traits, "")}
      <h3>The rest of the game</h3>
      <ul class="entry-list two-columns">${others}</ul>
      ${this.#startAfresh()}
    `;
  }

  /**
   * @param {GamePart} part
   * @param {string} note
   */
  #listing(part, note) {
    const entries = part.entries.map((it) =>
      link(it.label, it.note, () => this.#open([...part.path, it.key])),
    );
    return html`
      ${note ? html`<p class="quiet">${withCode(note)}</p>` : nothing}
      <ul class="entry-list two-columns">${entries}</ul>
      ${adders(this.#editor, part)}
    `;
  }

  /**
   * @param {GamePart} part
   * @param {OpenedForm} entry
   * @param {TraitRows | null} rows
   */
  #entry(part, { path, title, note }, rows) {
    const [editor, form] = [this.#editor, this.#form];
    const back = () => this.#open(part.noun ? part.path : null);
    const remove = async () =>
      (await editor.session.command({ do: "delete-entry", path: (await form?.settled()) ?? path })) && back();
    const copy = () => editor.addAndOpen(part, { do: "add-entry", path: part.path, label: `Copy ${title}` });
    return html`
      ${heading(title, back)}
      ${note ? html`<p class="quiet">${withCode(note)}</p>` : nothing}
      ${form?.draw(rows ? html`${this.#giving(rows)}${this.#rows?.draw()}` : undefined)}
      <div class="actions row">
        ${rows ? html`<button class="button" @click=${copy}>Copy this trait</button>` : nothing}
        ${part.noun ? html`<button class="button" @click=${remove}>Delete this ${part.noun}</button>` : nothing}
      </div>
    `;
  }

  /** @param {TraitRows} rows */
  #giving({ takers }) {
    const give = async (/** @type {number} */ index) => {
      const trait = (await this.#form?.settled())?.at(-1);
      return this.#editor.session.command({
        do: "change-entry",
        path: takers[index].path,
        changes: { trait },
      });
    };
    const labels = takers.map(({ label }) => label);
    return labels.length ? actionMenu("Give it to", labels, give) : nothing;
  }
}
