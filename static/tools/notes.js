/** @import { Mark, Note, Scene, Spot } from "../types.js" */
/** @import { Session } from "../session.js" */
/** @import { Stroke } from "./tool.js" */
import { icon } from "../icons.js";
import { choiceRow, onSubmit } from "../panels/parts.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

const KINDS = { ping: "Ping", arrow: "Arrow", note: "Note" };
/** @type {Record<string, string>} */
const HINTS = {
  ping: "Tap a hex, and everyone sees it pulse.",
  arrow: "Drag from one hex to another, or tap both.",
  note: "To pin the note, tap a hex first.",
};

/**
 * @param {Pick<Note, "kind" | "hexes" | "who">} note
 * @returns {Mark[]}
 */
export function noteMarks({ kind, hexes, who }) {
  if (!hexes.length) return [];
  if (hexes.length > 1) return [{ kind: "line", tone: "note", hexes }];
  /** @type {Mark} */
  const ring = { kind: "outline", tone: kind === "ping" ? "note ping" : "note", hexes };
  return kind === "note" && who ? [ring, { kind: "badge", tone: "note", hexes, text: "note" }] : [ring];
}

/** Pings, arrows and notes, which stay with the step that they were made on. */
export class Notes {
  title = "Notes";
  /** @type {Note["kind"]} */
  #kind = "ping";
  /** @type {string[]} */
  #hexes = [];
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get marks() {
    return noteMarks({ kind: "arrow", hexes: this.#hexes, who: "" });
  }

  /** @returns {Stroke | undefined} */
  get stroke() {
    if (this.#kind !== "arrow") return undefined;
    return {
      reach: ({ hex }) => hex && this.#hold([...new Set([this.#hexes[0] ?? hex, hex])]),
      end: (isWhole) => (isWhole && this.#hexes.length > 1 ? this.#add() : this.#hold([])),
    };
  }

  /** @param {Spot} spot */
  tap({ hex }) {
    if (!hex || this.#hexes.includes(hex)) return this.#hold([]);
    this.#hold(this.#kind === "arrow" ? [...this.#hexes, hex] : [hex]);
    // After the browser has given the tap's focus to the board, where letters would be shortcuts.
    if (this.#kind === "note") setTimeout(() => document.getElementById("note-text")?.focus());
    if (this.#kind === "ping" || this.#hexes.length > 1) this.#add();
  }

  /** @param {string[]} hexes */
  #hold(hexes) {
    this.#hexes = hexes;
    this.#session.changed();
  }

  /** @param {string} [text] */
  #add(text = "") {
    const [node, hexes] = [this.#session.scene?.step.node ?? 0, this.#hexes];
    this.#hold([]);
    return this.#session.command({ do: "note", node, kind: this.#kind, hexes, text });
  }

  /** @param {Scene} scene */
  panel({ notes }) {
    const write = onSubmit(async ({ text }, form) => (await this.#add(text)) && form.reset());
    /** @param {Note["kind"]} kind */
    const pick = (kind) => {
      this.#kind = kind;
      this.#hold([]);
    };
    return html`
      ${choiceRow(KINDS, this.#kind, pick)}
      <p class="quiet">${HINTS[this.#kind]} It stays with this step.</p>
      ${
        this.#kind === "note"
          ? html`<form class="field-row" @submit=${write}>
            <input id="note-text" name="text" aria-label="Note" placeholder="What was agreed?" required maxlength="300" />
            <button class="button">Add</button>
          </form>`
          : nothing
      }
      <ul class="lines">${notes.map((note) => this.#listed(note))}</ul>
    `;
  }

  /** @param {Note} note */
  #listed({ id, who, kind, hexes, text }) {
    const what = text || `${KINDS[kind]} ${hexes.length > 1 ? "from" : "on"} ${hexes.join(" to ")}`;
    return html`<li>
      <span><b>${who}</b> ${what}</span>
      <button class="button" aria-label="Remove: ${what}" @click=${() => this.#session.command({ do: "erase", note: id })}>
        ${icon("close")}
      </button>
    </li>`;
  }
}
