/** @import { Widget } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import * as basic from "./basic.js";
import * as cards from "./cards.js";
import * as controls from "./controls.js";
import * as faces from "./faces.js";
import { pattern } from "./pattern.js";
import * as rounds from "./rounds.js";
import * as tallies from "./tallies.js";
import * as track from "./track.js";

/** @typedef {(widget: Widget, session: Session) => unknown} Draw */

/**
 * Each is exported under its kind.
 * @type {{[W in Widget as W["kind"]]: (widget: W, session: Session, draw: Draw) => unknown}}
 */
const PAINTERS = { ...basic, ...cards, ...controls, ...faces, pattern, ...rounds, ...tallies, ...track };

/** @type {Draw} */
export const drawWidget = (widget, session) =>
  PAINTERS[widget.kind](/** @type {never} */ (widget), session, drawWidget);
