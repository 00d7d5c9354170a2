/** @import { Action, Details, Point, Spot, Token } from "../types.js" */
/** @import { Session } from "../session.js" */
import { isReplay } from "../page.js";
import { tapToAttack, tapToMove, unlessARuling } from "./tap-actions.js";

/**
 * @typedef {object} Surface
 * @property {(client: Point) => Spot} locate
 * @property {(client: Point, hex: string) => boolean} closeInIfNear
 * @property {() => void} redraw
 */

/** @type {(details: Details | null | undefined, hex: string | undefined) => Action | undefined} */
const actionAt = (details, hex) =>
  details?.unit.widgets
    .flatMap((it) => (it.kind === "drawer" ? it.widgets : it))
    .flatMap((it) => (it.kind === "actions" ? it.actions : []))
    .find(({ at }) => at === hex);

const isByFinger = () => matchMedia("(pointer: coarse)").matches;

/** What the user's taps and drags on the board mean. */
export class BoardInput {
  /** @type {{unit: string, point: Point} | null} A token that is being dragged, or awaits the server's word. */
  dragged = null;
  /** @type {string | undefined} */
  hovered;
  /** Whether the last tap only zoomed in. */
  needsAnotherTap = false;
  /** @type {string | undefined} */
  #tapped;
  #isForecasting = false;
  #isDragging = false;
  #session;
  #surface;

  /**
   * @param {Session} session
   * @param {Surface} surface
   */
  constructor(session, surface) {
    this.#session = session;
    this.#surface = surface;
  }

  /** The token that a tap on a hex would move: one that was just tapped itself. */
  get readyToMove() {
    const { selected, canPlay, tool } = this.#session;
    return canPlay && !tool?.tap && this.#tapped === selected ? this.#token(selected) : undefined;
  }

  /** @param {Point | null} at */
  hover(at) {
    this.pointAt(at ? this.#surface.locate(at).hex : undefined);
  }

  /** @param {string | undefined} hex */
  pointAt(hex) {
    if (hex === this.hovered) return;
    this.hovered = hex;
    // A tap on another token would pick it, and move nothing.
    const isTaken = this.#session.scene?.tokens.some(
      ({ id, at }) => at === hex && id !== this.readyToMove?.id,
    );
    this.#forecast(isTaken ? undefined : this.readyToMove);
    this.#surface.redraw();
  }

  /** @param {Token | undefined} token One that is about to be put on the hex under the pointer. */
  #forecast(token) {
    const { forecaster, scene } = this.#session;
    if (token?.side === "player" && this.hovered && scene?.order.length && !isReplay)
      forecaster.ask({ unit: token.id, at: this.hovered });
    else if (this.#isForecasting) forecaster.stop();
    this.#isForecasting = token !== undefined;
  }

  get draws() {
    return this.#session.tool?.stroke !== undefined;
  }

  /** @param {Point} at */
  draw(at) {
    this.#session.tool?.stroke?.reach(this.#surface.locate(at));
  }

  /** @param {boolean} isWhole */
  lift(isWhole) {
    this.#session.tool?.stroke?.end(isWhole);
  }

  /**
   * @param {string | undefined} subject
   * @param {Point} at
   */
  tap(subject, at) {
    const spot = this.#surface.locate(at);
    const neighbour = spot.side?.hexes.find((hex) => hex !== spot.hex);
    // A finger between two small hexes must not move a hero to the wrong one, or give the wrong answer.
    this.needsAnotherTap =
      neighbour !== undefined &&
      this.#wouldActOn(spot) &&
      isByFinger() &&
      this.#surface.closeInIfNear(at, neighbour);
    if (!this.needsAnotherTap) this.touch(spot, subject);
  }

  /** @param {Spot} spot */
  #wouldActOn({ side }) {
    const { scene, canPlay, tool } = this.#session;
    const isOption = scene?.step.question?.options.some(({ at }) => at && side?.hexes.includes(at));
    return this.readyToMove?.side === "player" || Boolean(canPlay && !tool?.tap && isOption);
  }

  /**
   * @param {Spot} spot
   * @param {string | undefined} subject
   */
  touch(spot, subject) {
    const { hex } = spot;
    const { scene, selected, details, canPlay, tool } = this.#session;
    const { readyToMove } = this;
    const option = canPlay && scene?.step.question?.options.find((option) => option.at === hex);
    const occupant = this.#token(subject) ?? scene?.tokens.find((token) => token.at === hex);
    const isInReach = details?.marks.some(({ tone, hexes }) => tone === "reach" && hexes.includes(hex ?? ""));
    const picked = occupant?.id ?? subject ?? (hex ? `hex:${hex}` : null);
    const isGuess = canPlay && scene?.lesson?.is_asking && !scene.lesson.choices.length;
    if (this.#session.taps.ignoresBoardTap(!tool?.tap && Boolean(isGuess || option))) return;
    if (this.#session.notice && !this.#session.isTurnedAway) this.#session.notify(null);
    this.hovered = hex;
    this.#tapped = occupant?.id;
    this.#forecast(undefined);
    if (tool?.tap) tool.tap({ ...spot, subject: occupant?.id ?? subject });
    else if (isGuess && scene.lesson?.asks_for_a_piece && !(occupant ?? subject))
      this.#session.notify({ text: "Tap a unit to guess." });
    else if (isGuess && picked) this.#session.guess(picked);
    else if (option) this.#session.answer(option.value);
    else if (readyToMove && hex && !occupant && (!subject || isInReach || actionAt(details, hex)))
      tapToMove(this.#session, readyToMove, hex, isInReach === true);
    else if (readyToMove?.side === "player" && occupant?.side === "enemy")
      this.#attack(readyToMove, occupant);
    else this.#session.select(picked === selected && (readyToMove || !occupant) ? null : picked);
  }

  /**
   * @param {Token} hero
   * @param {Token} enemy
   */
  async #attack(hero, enemy) {
    tapToAttack(this.#session, hero, enemy, await this.#actionAt(hero.id, enemy.at));
  }

  /**
   * @param {string} unit
   * @param {Point} at
   */
  drag(unit, at) {
    const { point, hex } = this.#surface.locate(at);
    if (this.#session.selected !== unit && !this.#session.tool?.drop) this.#session.select(unit);
    this.#tapped = undefined;
    const isNewHex = hex !== this.hovered || !this.dragged;
    this.dragged = { unit, point };
    this.#isDragging = true;
    this.hovered = hex;
    if (isNewHex) this.#forecastDrop(unit, hex);
    this.#surface.redraw();
  }

  /**
   * @param {string} unit
   * @param {string | undefined} hex
   */
  async #forecastDrop(unit, hex) {
    const { scene, tool, forecaster } = this.#session;
    if (tool?.drop || !scene?.tokens.some(({ id, at }) => at === hex && id !== unit))
      return this.#forecast(this.#token(unit));
    this.#forecast(undefined);
    const action = await this.#actionAt(unit, hex);
    if (!this.#isDragging || this.hovered !== hex) return;
    this.#forecast(this.#token(unit));
    if (action)
      forecaster.showInstead(
        `Let go to ${action.label[0].toLowerCase()}${action.label.slice(1)}`,
        action.note,
      );
  }

  /**
   * What dropping a unit on a hex does, in place of moving it.
   * @param {string} unit
   * @param {string | undefined} hex
   * @returns {Promise<Action | undefined>}
   */
  async #actionAt(unit, hex) {
    return actionAt(await this.#session.inspect(unit), hex);
  }

  /**
   * @param {string} unit
   * @param {Point | null} at
   */
  async drop(unit, at) {
    const [token, hex, dragged] = [this.#token(unit), at && this.#surface.locate(at).hex, this.dragged];
    this.#isDragging = false;
    this.#forecast(undefined);
    const { tool } = this.#session;
    if (tool?.drop && hex && hex !== token?.at) await tool.drop(unit, hex);
    else if (token && hex && hex !== token.at) {
      const action = await this.#actionAt(unit, hex);
      const act = () => this.#session.run(action?.procedure ?? "move", action?.arguments ?? [unit, hex]);
      // A finger that means to pan often starts on a token.
      if (!isByFinger()) await act();
      else await unlessARuling(this.#session, action?.label ?? `Move ${token.label} to ${hex}`, act);
    }
    if (this.dragged === dragged) this.dragged = null;
    this.#surface.redraw();
  }

  /** @param {string | null | undefined} unit */
  #token(unit) {
    return this.#session.scene?.tokens.find(({ id }) => id === unit);
  }
}
