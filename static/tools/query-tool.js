/** @import { Explanation, ToolQuery, Scene, Spot } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Session } from "../session.js" */
import { explanationText } from "../panels/explanations.js";
import { choiceRow } from "../panels/parts.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/** @type {Record<string, string>} */
const TITLES = { why: "Why not?", ruler: "Ruler" };
const OVERLAYS = { reach: "Reach", sight: "Sight", threat: "Threat", wake: "Wake zones" };

/** Why not, the ruler and the overlays: each asks the server about what is tapped, and shows the answer. */
export class QueryTool {
  /** @type {Explanation | null} */
  explanation = null;
  #asked = 0;
  #session;

  /**
   * @param {Session} session
   * @param {ToolQuery} query
   */
  constructor(session, { tool, subjects = [] }) {
    this.#session = session;
    /** @type {ToolQuery & {subjects: string[]}} */
    this.query = { tool, subjects };
  }

  get title() {
    return TITLES[this.query.tool] ?? "Overlays";
  }

  /** @param {Spot} spot */
  tap({ subject, hex }) {
    this.pick(subject ?? (hex && `hex:${hex}`));
  }

  /** @param {string | undefined} tapped */
  pick(tapped) {
    const { tool, subjects } = this.query;
    if (!tapped || subjects.includes(tapped)) this.#ask({ tool, subjects: [] });
    else
      this.#ask({
        tool,
        subjects: tool === "ruler" && subjects.length === 1 ? [...subjects, tapped] : [tapped],
      });
  }

  /** @param {ToolQuery & {subjects: string[]}} query */
  #ask(query) {
    this.query = query;
    this.refresh();
  }

  async refresh() {
    const asked = ++this.#asked;
    const { explanation, error } = await this.#session.askAboutStep("query", this.query);
    if (asked !== this.#asked) return;
    this.explanation = explanation ?? { text: error, marks: [], rule: null };
    this.#session.changed();
  }

  /**
   * @param {Scene} scene
   * @param {Dialogs} dialogs
   */
  panel(scene, dialogs) {
    const { tool, subjects } = this.query;
    return html`
      ${tool in OVERLAYS ? choiceRow(OVERLAYS, tool, (tool) => this.#ask({ tool, subjects })) : nothing}
      ${explanationText(this.explanation, scene, dialogs)}
    `;
  }
}
