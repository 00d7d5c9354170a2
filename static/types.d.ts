import type { Panel } from "./server-types.js";

export type * from "./server-types.js";

export type Widget = Panel["widgets"][number];
export type Answer = string | number;
/** The keys that lead to a part of a scenario. */
export type Path = string[];

export type Person = { name: string; role: string; seat?: number };
export type ToolQuery = { tool: string; subjects: string[] };
export type Presenter = { name: string; seat: number; selected: string | null; query: ToolQuery | null };

export type Destination = "start" | "first" | "previous" | "next" | "next-change" | "last" | "now" | number;
/** webapp/server/edits.py has their fields. */
export type Edit = Record<string, unknown> & {
  do:
    | "paint"
    | "walls"
    | "resize"
    | "move-photo"
    | "put-markers"
    | "erase-pieces"
    | "shift"
    | "stamp"
    | "add-entry"
    | "change-entry"
    | "delete-entry";
};
export type Command = { correcting?: boolean; skip?: string[] } & (
  | { do: "go"; to: Destination }
  | { do: "undo" | "redo" | "next-battle" | "ask-again" }
  | { do: "run"; procedure: string; arguments?: string[] }
  | { do: "answer"; value: Answer | null }
  | { do: "what-if"; node: number }
  | { do: "switch" | "discard"; line: number }
  | { do: "guess"; value: string | null }
  | { do: "note"; node: number; kind: string; hexes: string[]; text?: string }
  | { do: "erase"; note: string }
  | { do: "automate"; topics: string[] }
  | Edit
);
export type Reply =
  { ok: true } | { ok: false; code: string; error: string; skip?: { id: string; label: string } };

export type Point = { x: number; y: number };
export type Box = { left: number; top: number; right: number; bottom: number };
/** Somewhere on the board. A cell may be a gap with no hex, and the side is the nearest. */
export type Spot = {
  point: Point;
  hex: string | undefined;
  cell?: string;
  side?: { hexes: string[]; gap: number };
  subject?: string;
};
