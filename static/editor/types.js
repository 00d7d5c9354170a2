/**
 * What webapp/editor/view.py sends.
 *
 * @import { Terrain } from "../types.js"
 * @typedef {string[]} Path
 * @typedef {{kind: string, key: string, label: string, hint?: string, is_optional?: boolean, default?: unknown,
 *   blank?: unknown, unless?: [string, string[]] | null, least?: number, most?: number, choices?: [string | number, string][], item?: Field,
 *   fields?: Field[]}} Field
 * @typedef {{title: string, path: Path, noun: string, glyph: string, keys: Path | null, fresh: string[], spread: string | null,
 *   has_roster: boolean}} Section
 * @typedef {{id: string, like: string, label: string, initials: string, side: string, path: Path | null,
 *   source: Path | null}} Kind
 * @typedef {{path: Path, note: string, entries: {key: string, label: string, note: string}[]}} Listing
 * @typedef {{path: Path, title: string, note: string, fields: Field[], value: Record<string, any>}} Entry
 * @typedef {{legend: Record<string, Terrain>, kinds: Kind[], sections: Section[],
 *   opened: Listing | Entry | null}} View
 */
export {};
