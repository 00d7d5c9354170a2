/**
 * What the server sends. webapp/server/scene.py builds it, and docs/protocol.md describes it.
 *
 * @typedef {{name: string, colour: string, glyph: string, cost: number, cover: number,
 *   enter: "all" | "fliers" | "none" | "placed", blocks_sight: boolean}} Terrain
 * @typedef {{layout: string, rows: string[], legend: Record<string, Terrain>, walls: string[][]}} Board
 * @typedef {{id: string, label: string, initials: string, side: string, at: string, hp: number,
 *   max_hp: number, flying: boolean, asleep: boolean, small: boolean, pip: string, pip_shade: string,
 *   shape: string | null, heading: number, conditions: string[]}} Token
 * @typedef {{id: string, label: string, at: string, glyph: string, side: string, badge: string,
 *   text: string}} Marker
 * @typedef {{kind: string, tone: string, hexes: string[], text?: string, costs?: number[]}} Mark
 * @typedef {{subject: string, label: string, status: string, tone: string}} Entry
 * @typedef {{title: string, note: string, entries: Entry[]}} Group
 * @typedef {{label: string, procedure: string, arguments: string[], note: string, at: string | null,
 *   pressed: boolean | null, disabled: boolean}} Action
 * @typedef {{kind: string, actions?: Action[]}} Widget Its painter knows its other fields.
 * @typedef {{title: string, note: string, widgets: Widget[]}} Panel
 * @typedef {{subject: string, unit: Panel, trait?: Panel, squad?: Panel, marks: Mark[]}} Details
 * @typedef {string | number} Answer
 * @typedef {{kind: string, options: {value: Answer, label: string, at: string | null}[],
 *   suggestion: Answer | null}} Question
 * @typedef {{id: string, title: string, printed: boolean}} Rule
 * @typedef {{node: number, kind: string, text: string, reasons: string[], sequel: string, source: string | null,
 *   credit: string | null, marks: Mark[], aside: {label: string, text: string, marks: Mark[]} | null,
 *   question: Question | null, board_changes: string[], undone: string, rules: Rule[]}} Step
 * @typedef {{round: number, number: number, reached: number, count: number, is_stepped: boolean, is_open_ended: boolean,
 *   has_previous: boolean, has_next: boolean, is_looking_back: boolean, can_undo: boolean,
 *   can_redo: boolean, can_start_turn: boolean, before_turn: number | null}} Timeline
 * @typedef {{id: string, who: string, kind: "ping" | "arrow" | "note", hexes: string[], text: string}} Note
 * @typedef {{text: string, lines?: string[], marks: Mark[], rule: Rule | null}} Explanation
 * @typedef {{is_right: boolean | null, text: string, why_not: Explanation | null, shown_at: number, moral: string}} Verdict
 * @typedef {{question: string, is_asking: boolean, asks_for_a_piece: boolean, choices: string[], nothing: string, verdict: Verdict | null,
 *   next: string | null}} Lesson
 * @typedef {{id: string, x: number, y: number, width: number, height: number, turn: number}} Photo
 * @typedef {{title: string, is_what_if: boolean, round: number, board: Board, marks: Mark[], panels: Panel[], automatic: Record<string, boolean>,
 *   tokens: Token[], markers: Marker[], order: Group[], step: Step, timeline: Timeline,
 *   focus: Details | null, line: number, what_ifs: number[], notes: Note[], lesson: Lesson | null,
 *   photo: Photo | null}} Scene
 *
 * @typedef {{name: string, role: string, seat?: number}} Person
 * @typedef {{tool: string, subjects: string[]}} ToolQuery
 * @typedef {{name: string, seat: number, selected: string | null, query: ToolQuery | null}} Presenter
 * @typedef {"start" | "first" | "previous" | "next" | "next-change" | "last" | "now" | number} Destination
 * @typedef {{do: "paint" | "walls" | "resize" | "move-photo" | "put-markers" | "erase-pieces" | "shift" | "stamp" | "add-entry"
 *   | "change-entry" | "delete-entry"} & Record<string, unknown>} Edit webapp/server/edits.py has their fields.
 * @typedef {({do: "go", to: Destination} | {do: "undo" | "redo" | "next-battle" | "ask-again"}
 *   | {do: "run", procedure: string, arguments?: string[]} | {do: "answer", value: Answer | null}
 *   | {do: "what-if", node: number} | {do: "switch" | "discard", line: number} | {do: "guess", value: string | null}
 *   | {do: "note", node: number, kind: string, hexes: string[], text?: string} | {do: "erase", note: string}
 *   | Edit | {do: "automate", topics: string[]}) & {correcting?: boolean, skip?: string[]}} Command
 * @typedef {{ok: true} | {ok: false, code: string, error: string, skip?: {id: string, label: string}}} Reply
 *
 * @typedef {{radius: number, glyphs: Record<string, {path: string, filled: boolean}>,
 *   tokens: Record<string, string>}} Art
 * @typedef {{x: number, y: number}} Point
 * @typedef {{point: Point, hex: string | undefined, cell?: string, side?: {hexes: string[], gap: number},
 *   subject?: string}} Spot Somewhere on the board. A cell may be a gap with no hex, and the side is the nearest.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

export {};
