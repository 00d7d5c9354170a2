import type { Dialogs } from "../panels/dialogs.js";
import type { Explanation, Mark, Point, Scene, Spot } from "../types.js";

/** Something picked from the strip above the board. It has a panel, and may take over taps and drags. */
export interface Tool {
  title: string;
  panel: (scene: Scene, dialogs: Dialogs) => unknown;
  /** For the top of the other column, where a wide screen has one. */
  beside?: (scene: Scene, dialogs: Dialogs) => unknown;
  tap?: (spot: Spot) => void;
  /** A tap on an entry in a panel, in place of selecting it. */
  pick?: (subject: string) => void;
  /** While it has one, a drag draws and does not pan. */
  stroke?: Stroke;
  /** Its marks take the place of the step's shading. */
  explanation?: Explanation | null;
  marks?: Mark[];
  /** Adds what only the host may see. */
  unveil?: (scene: Scene) => Scene;
  /** In place of a move. */
  drop?: (unit: string, at: string) => Promise<unknown>;
  /** Whether the other panels make way for it. */
  takesTheColumn?: boolean;
  /** With these, the board shows only its photo, and a pin on each. */
  photoPins?: Point[];
  /** Called when it is picked, and when the scene changes. */
  refresh?: () => unknown;
  close?: () => void;
  importWaitingFiles?: (dialogs: Dialogs) => unknown;
}

export interface Stroke {
  /** Called with where it began, and then with each point on the way. */
  reach: (spot: Spot) => void;
  end: (isWhole: boolean) => void;
}
