/** @import { Mark, Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
import { noteMarks } from "../tools/notes.js";

/** @param {Mark} mark */
const shades = ({ kind }) => kind === "area";

/** @type {(hex: string | undefined, tone: string) => Mark[]} */
const ring = (hex, tone) => (hex ? [{ kind: "outline", tone, hexes: [hex] }] : []);

/**
 * A picked unit's reach gives way to its other shading, and takes over while it is dragged.
 * @param {Mark[]} marks
 * @param {boolean} isDragged
 * @returns {Mark[]}
 */
function withOneShade(marks, isDragged) {
  const others = marks.filter((mark) => shades(mark) && mark.tone !== "reach");
  if (isDragged) return marks.filter((mark) => !others.includes(mark));
  return marks.map((mark) =>
    others.length && shades(mark) && mark.tone === "reach" ? { ...mark, kind: "border" } : mark,
  );
}

/**
 * Only one of the two shades hexes: the selection, if it was picked by hand.
 * @param {Session} session
 * @param {Scene} scene
 * @param {boolean} isDragging
 */
function ofStepAndSelection({ details, selected, showsAsides, presses }, scene, isDragging) {
  const isPlayers = scene.tokens.some(({ id, side }) => id === details?.subject && side === "player");
  const own = withOneShade(details && (selected || !isPlayers) ? details.marks : [], isDragging);
  const { marks, aside, instruction } = scene.step;
  const earlier = instruction && presses.pace !== "steps" ? instruction.marks : [];
  const all = [...earlier, ...marks, ...(aside && showsAsides ? aside.marks : [])];
  const ofStep = selected && own.some(shades) ? all.filter((mark) => !shades(mark)) : all;
  return [...(ofStep.some(shades) ? own.filter((mark) => !shades(mark)) : own), ...ofStep];
}

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {{subject?: string, drop?: string, cursor?: string, isDragging: boolean}} pointer With the hexes to ring.
 * @returns {Mark[]}
 */
export function shownMarks(session, scene, { subject, drop, cursor, isDragging }) {
  const { explanation, forecaster, tool } = session;
  const usual = ofStepAndSelection(session, scene, isDragging);
  const options = scene.step.question?.options.flatMap(({ at }) => at ?? []) ?? [];
  const verdict = scene.lesson?.verdict;
  /** @param {Mark} mark A forecast is of another future than the step's. */
  const isKept = (mark) =>
    forecaster.explanation ? mark.tone === "reach" : !(shades(mark) && explanation?.marks.some(shades));
  return [
    ...scene.marks,
    ...usual.filter(isKept),
    { kind: "outline", tone: "option", hexes: options },
    ...(explanation?.marks ?? (verdict?.shown_at === scene.step.node ? verdict.why_not?.marks : []) ?? []),
    ...scene.notes.flatMap(noteMarks),
    ...(tool?.marks ?? []),
    ...ring(subject, "selected"),
    ...ring(drop, "drop"),
    ...ring(cursor, "cursor"),
  ];
}
