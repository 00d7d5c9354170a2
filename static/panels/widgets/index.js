/** @import { Widget } from "../../types.js" */
/** @import { Session } from "../../session.js" */
import * as basic from "./basic.js";
import * as cards from "./cards.js";
import * as controls from "./controls.js";
import * as faces from "./faces.js";
import { pattern } from "./pattern.js";
import * as tallies from "./tallies.js";
import * as track from "./track.js";

/** @type {Record<string, (widget: any, session: Session, draw: typeof drawWidget) => unknown>} Each is exported under its kind. */
const PAINTERS = { ...basic, ...cards, ...controls, ...faces, pattern, ...tallies, ...track };

/**
 * @param {Widget} widget
 * @param {Session} session
 * @returns {unknown}
 */
export const drawWidget = (widget, session) => PAINTERS[widget.kind](widget, session, drawWidget);
