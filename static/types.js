/**
 * What the server sends. webapp/server/scene.py builds it, and docs/protocol.md describes it.
 *
 * @typedef {{name: string, colour: string, glyph: string, cost: number, cover: number,
 *   enter: "all" | "fliers" | "none", blocks_sight: boolean}} Terrain
 * @typedef {{layout: string, rows: string[], legend: Record<string, Terrain>, walls: string[][]}} Board
 * @typedef {{id: string, label: string, initials: string, side: string, at: string, hp: number,
 *   max_hp: number, flying: boolean, asleep: boolean, drag: string}} Token
 * @typedef {{id: string, label: string, at: string, glyph: string, side: string, badge: string}} Marker
 * @typedef {{kind: string, tone: string, hexes: string[], text?: string, costs?: number[]}} Mark
 * @typedef {{subject: string, label: string, status: string, tone: string}} Entry
 * @typedef {{title: string, note: string, entries: Entry[]}} Group
 * @typedef {{label: string, state: "passed" | "fired" | "unread", note: string}} Row
 * @typedef {{label: string, procedure: string, arguments: string[], note: string, at: string | null}} Action
 * @typedef {{kind: "stats", values: string[][]} | {kind: "text", text: string, stress: string}
 *   | {kind: "rules", rows: Row[]} | {kind: "roster", entries: Entry[]}
 *   | {kind: "actions", actions: Action[]}} Widget
 * @typedef {{title: string, note: string, widgets: Widget[]}} Panel
 * @typedef {{subject: string, unit: Panel, trait: Panel, squad: Panel, marks: Mark[]}} Details
 * @typedef {{node: number, kind: string, text: string, reasons: string[], source: string | null,
 *   credit: string | null, marks: Mark[]}} Step
 * @typedef {{number: number, reached: number, count: number, is_turn: boolean, has_previous: boolean,
 *   has_next: boolean, is_looking_back: boolean, can_undo: boolean, can_start_turn: boolean}} Timeline
 * @typedef {{round: number, board: Board, tokens: Token[], markers: Marker[], order: Group[], step: Step,
 *   timeline: Timeline, focus: Details | null}} Scene
 *
 * @typedef {"first" | "previous" | "next" | "last" | number} Destination
 * @typedef {{do: "go", to: Destination} | {do: "undo"}
 *   | {do: "run", procedure: string, arguments?: string[], correcting?: boolean, skip?: string[]}} Command
 * @typedef {{ok: true} | {ok: false, code: string, error: string, skip?: {id: string, label: string}}} Reply
 *
 * @typedef {{radius: number, glyphs: Record<string, {path: string, filled: boolean}>,
 *   tokens: Record<string, string>}} Art
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

export {};
