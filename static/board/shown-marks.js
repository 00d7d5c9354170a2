/** @import { Mark, Scene } from "../types.js" */
/** @import { Session } from "../session.js" */

/** @param {Mark} mark */
const shades = ({ kind }) => kind === "area";

/** @type {(hex: string | undefined, tone: string) => Mark[]} */
const ring = (hex, tone) => (hex ? [{ kind: "outline", tone, hexes: [hex] }] : []);

/**
 * A picked unit's reach gives way to its other shading, and takes over while it is dragged.
 * @param {Mark[]} marks
 * @param {boolean} isDragged
 */
function withOneShade(marks, isDragged) {
  const others = marks.filter((mark) => shades(mark) && mark.tone !== "reach");
  if (isDragged) return marks.filter((mark) => !others.includes(mark));
  return marks.map((mark) =>
    others.length && shades(mark) && mark.tone === "reach" ? { ...mark, kind: "border" } : mark,
  );
}

/**
 * The board's own marks, the step's and the selection's. Only one of the last two shades hexes: the
 * selection, if it was picked by hand.
 * @param {Session} session
 * @param {Scene} scene
 * @param {{subject?: string, drop?: string, isDragging: boolean}} hand The hexes of the selection and the drop.
 */
export function shownMarks({ details, selected, showsAsides }, scene, { subject, drop, isDragging }) {
  const isPlayers = scene.tokens.some(({ id, side }) => id === details?.subject && side === "player");
  const own = withOneShade(details && (selected || !isPlayers) ? details.marks : [], isDragging);
  const { marks, aside, question } = scene.step;
  const all = [...marks, ...(aside && showsAsides ? aside.marks : [])];
  const ofStep = selected && own.some(shades) ? all.filter((mark) => !shades(mark)) : all;
  const ofSubject = ofStep.some(shades) ? own.filter((mark) => !shades(mark)) : own;
  const options = { kind: "glow", tone: "", hexes: question?.options.flatMap(({ at }) => at ?? []) ?? [] };
  return [
    ...scene.marks,
    ...ofSubject,
    ...ofStep,
    options,
    ...ring(subject, "selected"),
    ...ring(drop, "drop"),
  ];
}
