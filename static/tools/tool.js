/** @import { Explanation, Mark, Scene, Spot } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */

/**
 * Something picked from the strip above the board. It has a panel, and may take over taps and drags.
 * @typedef {object} Tool
 * @property {string} title
 * @property {(scene: Scene, dialogs: Dialogs) => unknown} panel
 * @property {(spot: Spot) => void} [tap]
 * @property {(subject: string) => void} [pick] A tap on an entry in a panel, in place of selecting it.
 * @property {Stroke} [stroke] While it has one, a drag draws and does not pan.
 * @property {Explanation | null} [explanation] Its marks take the place of the step's shading.
 * @property {Mark[]} [marks]
 * @property {(unit: string, at: string) => Promise<unknown>} [drop] In place of a move.
 * @property {boolean} [takesTheColumn] Whether the other panels make way for it.
 * @property {boolean} [showsOnlyPhoto]
 * @property {() => unknown} [refresh] Called when it is picked, and when the scene changes.
 * @property {() => void} [close]
 *
 * @typedef {object} Stroke
 * @property {(spot: Spot) => void} reach Called with where it began, and then with each point on the way.
 * @property {(isWhole: boolean) => void} end
 */
export {};
