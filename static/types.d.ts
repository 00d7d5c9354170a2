import type { AnswerQuestion, Go, Messages, Panel, Pointing } from "./server-types.js";

export type * from "./server-types.js";

export type Widget = Panel["widgets"][number];
export type Answer = NonNullable<AnswerQuestion["value"]>;
/** The keys that lead to a part of a scenario. */
export type Path = string[];

export type Person = { name: string; role: string; seat?: number };
export type Presenter = Required<Pointing> & { name: string; seat: number };

export type Destination = Go["to"];
/** The connection adds these as it sends. */
type Unsent<Sent> = Sent extends unknown ? Omit<Sent, "id" | "seen"> : never;
export type Command = Unsent<Messages["command"]> & { correcting?: boolean; skip?: string[] };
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
