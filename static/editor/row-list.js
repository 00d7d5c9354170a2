/** @import { Command, Path, TraitRows } from "../types.js" */
/** @import { Editor } from "./editor.js" */
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { iconButton, withCode } from "./fields.js";
import { Form } from "./form.js";
import { RowSentence } from "./row-sentence.js";

/** @typedef {{id: number, key: string, form: Form, showsMore: boolean}} Row */

/** A trait's rows. Each goes by what it holds, so a command never reaches one that has taken its place. */
export class RowList {
  /** @type {Row[]} */
  #rows = [];
  #made = 0;
  #view;
  #editor;

  /**
   * @param {Editor} editor
   * @param {TraitRows} view
   */
  constructor(editor, view) {
    this.#editor = editor;
    this.#view = view;
  }

  /** @param {TraitRows} view A row keeps its form, and what is unsaved there, when it moves or changes. */
  update(view) {
    const [before, keys] = [this.#rows, view.entries.map(({ key }) => key)];
    /** @type {(index: number) => Row | undefined} */
    const changedAt = (index) =>
      before.length === keys.length && !keys.includes(before[index].key) ? before[index] : undefined;
    const kept = keys.map((key, index) => before.find((it) => it.key === key) ?? changedAt(index));
    for (const gone of before.filter((it) => !kept.includes(it))) gone.form.close();
    this.#view = view;
    this.#rows = view.entries.map(({ key, value }, index) => {
      const row = kept[index] ?? { id: ++this.#made, key, form: new Form(this.#editor), showsMore: false };
      row.key = key;
      row.form.entry = { path: [...view.path, key], title: "", note: "", fields: view.fields, value };
      return row;
    });
  }

  close() {
    for (const { form } of this.#rows) form.close();
  }

  /**
   * A change that is still on its way gives the row another path, so this waits for it.
   * @param {Form} form
   * @param {(path: Path) => Command} command
   * @param {() => string} focused What the keyboard goes to afterwards.
   */
  #act(form, command, focused) {
    const { session } = this.#editor;
    const done = form.settled().then(async (path) => {
      if (!(await session.command(command(path)))) return;
      await this.#editor.refresh();
      await new Promise(requestAnimationFrame);
      /** @type {HTMLElement | null} */ (document.querySelector(focused()))?.focus();
    });
    session.taps.holdPressed(done, false);
  }

  /**
   * @param {Form} form
   * @param {-1 | 1} by
   */
  #move(form, by) {
    const focused = () => {
      const index = this.#rows.findIndex((it) => it.form === form);
      const isAtTheEnd = !this.#rows[index + by];
      const way = by < 0 === isAtTheEnd ? "down" : "up";
      return `.trait-rows > :nth-child(${index + 1}) [aria-label="Move ${way}"]`;
    };
    this.#act(form, (path) => ({ do: "move-row", path, by }), focused);
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  #draw(row, index) {
    const { form, showsMore } = row;
    const sentence = new RowSentence(this.#view, form, row.id);
    const toggle = () => {
      row.showsMore = !showsMore;
      this.#editor.session.changed();
    };
    const remove = () =>
      this.#act(
        form,
        (path) => ({ do: "delete-entry", path }),
        () => ".add-row",
      );
    return html`<div role="group" aria-label="Row ${index + 1}">
      <div class="row-buttons">
        <b>${index + 1}</b>
        <small>${form.value.words ? `Shown as “${form.value.words}”` : ""}</small>
        <button class="button" aria-expanded=${showsMore} @click=${toggle}>More</button>
        ${iconButton("Move up", "up", () => this.#move(form, -1), index === 0)}
        ${iconButton("Move down", "down", () => this.#move(form, 1), index === this.#rows.length - 1)}
        ${iconButton("Delete", "close", remove)}
      </div>
      ${sentence.draw()} ${form.drawFault()}
      ${showsMore ? html`<p class="quiet">${withCode(sentence.meaning)}</p>${sentence.drawMore()}` : nothing}
    </div>`;
  }

  draw() {
    const add = () =>
      this.#editor.session.command({ do: "add-entry", path: this.#view.path, label: "Add a row" });
    const rows = repeat(
      this.#rows,
      ({ id }) => id,
      (row, index) => this.#draw(row, index),
    );
    return html`
      <div class="trait-rows">${rows}</div>
      <button class="button add-row" @click=${add}>Add a row</button>
    `;
  }
}
