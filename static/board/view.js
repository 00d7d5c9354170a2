/** @import { Box, Mark, Point, Scene, Token } from "../types.js" */
/** @import { Session } from "../session.js" */
import { device } from "../device.js";
import { element, pageData } from "../page.js";
import { guard } from "../vendor/lit-html/directives/guard.js";
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { render, svg } from "../vendor/lit-html/lit-html.js";
import { Camera } from "./camera.js";
import { Cursor } from "./cursor.js";
import { Geometry, isInside } from "./geometry.js";
import { listenForGestures } from "./gestures.js";
import { BoardInput } from "./input.js";
import { marksAboveTokens, marksBelowTokens, marksOnTheGround } from "./marks.js";
import { Motion } from "./motion.js";
import { boardKey, moveHint, TAP_AGAIN, zoomButtons } from "./overlay.js";
import { shownMarks } from "./shown-marks.js";
import { drawPhoto, nameCovers, surroundings, TerrainLayer, withOverhang } from "./terrain.js";
import { drawGhost, drawMarker, drawToken } from "./tokens.js";

const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
const FINISH_AFTER_MS = 60;
const SMALLEST_WITH_GLYPHS = 0.16;
const SMALLEST_WITH_PRINT = 0.26;

/** Draws a session's scene. Terrain is redrawn only when it changes. */
export class BoardView {
  /** @type {{geometry: Geometry, terrain: TerrainLayer} | undefined} */
  #ground;
  #motion = new Motion();
  /** The tokens in these are painted: what is in view, and the surroundings of where the camera last rested. */
  #painted = { inView: NOWHERE, around: NOWHERE };
  #isDrawing = false;
  #followed = "";
  #finishing = 0;
  #zoom = 1;
  #session;
  #input;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.camera = new Camera(element("board"), element("lens"), (box, scale, isReframed) => {
      if (isReframed) this.#reframe(box, scale);
      this.#painted.inView = withOverhang(box);
      if (this.#ground) render(this.#ground.terrain.draw(surroundings(box)), element("terrain"));
      this.#redrawPieces();
      clearTimeout(this.#finishing);
      this.#finishing = setTimeout(() => this.#finish(box, scale), FINISH_AFTER_MS);
    });
    this.#input = new BoardInput(session, {
      locate: (client) => {
        const point = this.camera.toBoard(client);
        return this.#ground?.geometry.spotAt(point) ?? { point, hex: undefined };
      },
      closeInIfNear: (client, hex) =>
        this.#ground !== undefined && this.camera.closeInIfNear(client, this.#ground.geometry.centre(hex)),
      redraw: () => session.scene && this.draw(session.scene),
    });
    this.cursor = new Cursor(session, this.#input, this.camera, () => this.#ground?.geometry);
    listenForGestures(element("board"), this.camera, this.#input);
    render(zoomButtons(this.camera), element("zoom"));
    new ResizeObserver(() => this.#revealSubject()).observe(element("board"));
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#isDrawing = true;
    const geometry = this.#geometryFor(scene);
    const isNewStep = !this.#followed.startsWith(`${scene.step.node} `);
    if (isNewStep) this.#input.needsAnotherTap = false;
    // A finger never leaves a hex as a mouse does.
    if (isNewStep && !this.cursor.isShown && matchMedia("(hover: none)").matches)
      this.#input.hovered = undefined;
    const followed = `${scene.step.node} ${this.#session.details?.subject}`;
    if (followed !== this.#followed && !this.#input.dragged) this.#revealSubject();
    this.#followed = followed;
    this.#isDrawing = false;
    this.#motion.show(scene, geometry, this.#input.dragged?.unit, () => this.#drawPieces(scene, geometry));
    this.#drawPhoto(scene);
  }

  /** Not if `draw` has moved the camera, as it is about to draw them. */
  #redrawPieces() {
    const { scene } = this.#session;
    if (scene && this.#ground && !this.#isDrawing) this.#drawPieces(scene, this.#ground.geometry);
  }

  /**
   * @param {Scene} scene
   * @param {Geometry} geometry
   */
  #drawPieces(scene, geometry) {
    const { dragged, hovered, readyToMove, needsAnotherTap } = this.#input;
    const pointer = {
      subject: this.#subjectHex,
      drop: dragged ? hovered : undefined,
      cursor: this.cursor.isShown ? this.cursor.hex : undefined,
      isDragging: dragged !== null,
    };
    const marks = shownMarks(this.#session, scene, pointer);
    const { quarterTurns } = geometry;
    // Those far out of view are not painted, as every painted token slows every step.
    const { inView, around } = this.#painted;
    /** @param {Point} point */
    const isPainted = (point) => isInside(point, inView) || isInside(point, around);
    const near = new Set(scene.tokens.filter(({ at }) => isPainted(geometry.centre(at))));
    /** @param {Token} token */
    const token = (token) => {
      const isLifted = dragged?.unit === token.id;
      const { x, y } = isLifted ? dragged.point : geometry.centre(token.at);
      const state = isLifted ? "lifted" : near.has(token) ? "" : "far";
      return guard([token, x, y, state, quarterTurns], () =>
        drawToken(token, scene.pictures[token.picture], { x, y, state }, quarterTurns),
      );
    };
    /** @param {Mark} mark */
    const ghostOf = ({ unit }) => unit && scene.tokens.find(({ id }) => id === unit);
    const ghosts = marks.flatMap((mark) => {
      const of = ghostOf(mark);
      return of
        ? drawGhost(of, scene.pictures[of.picture], geometry.centre(mark.hexes[0]), quarterTurns)
        : [];
    });
    const plainMarks = marks.filter((mark) => !ghostOf(mark));
    render(
      svg`
        <g class="marks name-covers">${nameCovers([...near], geometry)}</g>
        <g class="marks">${marksOnTheGround(marks, geometry)}</g>
        ${scene.markers.map((marker) => drawMarker(marker, geometry))}
        <g class="marks" style="--zoom: ${this.#zoom}">${marksBelowTokens(plainMarks, geometry)}${ghosts}</g>
        ${repeat(scene.tokens, ({ id }) => id, token)}
        <g id="effects" class="marks" aria-hidden="true"></g>
        <g class="marks" style="--zoom: ${this.#zoom}">${marksAboveTokens(marks, geometry)}</g>`,
      element("pieces"),
    );
    const terrain = hovered ? geometry.terrain(hovered) : undefined;
    const pieces = [...scene.tokens, ...scene.markers];
    const hint = needsAnotherTap ? TAP_AGAIN : moveHint(readyToMove);
    render([boardKey(marks, hovered, terrain, pieces), hint], element("board-key"));
  }

  /** @param {Scene} scene */
  #drawPhoto({ photo }) {
    const pins = this.#session.tool?.photoPins;
    element("lens").classList.toggle("over-photo", photo !== null);
    element("lens").classList.toggle("only-photo", pins !== undefined);
    render(photo && drawPhoto(photo, pins ?? [], device.quarterTurns), element("photo"));
  }

  /** @param {Scene} scene */
  #geometryFor({ board, markers }) {
    const before = this.#ground?.geometry;
    if (before?.board === board && before.quarterTurns === device.quarterTurns) return before;
    const geometry = new Geometry(board, device.quarterTurns);
    const isReshaped =
      JSON.stringify(before?.bounds) !== JSON.stringify(geometry.bounds) ||
      before?.quarterTurns !== geometry.quarterTurns;
    if (isReshaped) render(null, element("hex-names"));
    this.#ground = { geometry, terrain: new TerrainLayer(geometry) };
    this.camera.frameBoard(geometry.bounds, geometry.boxAroundTheRevealed(markers.map(({ at }) => at)));
    return geometry;
  }

  /**
   * @param {Box} visible
   * @param {number} scale
   */
  #reframe(visible, scale) {
    const { left, top, right, bottom } = visible;
    for (const layer of ["ground", "pieces"])
      element(layer).setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    // A new value restyles all under it, so tokens are spared. Outside these bounds the print is one size.
    this.#zoom = Math.min(Math.max(scale, 0.45), 0.8);
    element("hex-names").style.setProperty("--zoom", String(this.#zoom));
    element("pieces").classList.toggle("no-small-print", scale < SMALLEST_WITH_PRINT);
    element("lens").classList.toggle("from-afar", scale < SMALLEST_WITH_GLYPHS);
  }

  /**
   * Names and the tokens out of view take longer to lay out than all the rest, so they follow once that is painted.
   * @param {Box} visible
   * @param {number} scale
   */
  #finish(visible, scale) {
    render(this.#ground?.terrain.names(visible, scale), element("hex-names"));
    this.#painted.around = surroundings(visible);
    this.#redrawPieces();
  }

  get #subjectHex() {
    const { scene, details } = this.#session;
    return scene && [...scene.tokens, ...scene.markers].find(({ id }) => id === details?.subject)?.at;
  }

  #revealSubject() {
    const point = this.#subjectHex && this.#ground?.geometry.centre(this.#subjectHex);
    if (pageData.isTv) this.camera.spotlight(point || undefined);
    else if (point) this.camera.reveal(point, this.#session.selected === null);
  }
}
