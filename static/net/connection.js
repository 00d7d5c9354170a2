/** @import { Command, Insight, Person, Presenter, Reply, Scene } from "../types.js" */
import { io } from "../vendor/socket.io/socket.io.esm.min.js";
import { Lifeline } from "./lifeline.js";
import { patched } from "./patch.js";

/**
 * @typedef {object} Listeners
 * @property {(scene: Scene) => void} scene
 * @property {(me: Person) => void} seated
 * @property {(people: Person[]) => void} presence Empty while this browser is cut off.
 * @property {(presenter: Presenter | null) => void} presenting
 * @property {(reply: {ticket: number, insight?: Insight, error?: string}) => void} forecast
 * @property {(steps: number) => void} working
 * @property {(name: string) => void} fileChanged
 * @property {(reason: string) => void} turnedAway
 */

const CONNECT_WITHIN_MS = 2500;
const SEND_WITHIN_MS = 1500;
const RESEND_WITHIN_MS = 8000;

/** @type {Reply} */
const OFFLINE = { ok: false, code: "offline", error: "The connection is down. Try again when it is back." };
/** @type {Reply} */
const UNHEARD = {
  ...OFFLINE,
  error: "The connection dropped. When it is back, check whether that was done.",
};

/** `crypto.randomUUID` is missing on plain HTTP, which is how phones join. */
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Keeps a copy of one table's scene in step with the server. */
export class Connection {
  #socket;
  #version = -1;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Promise<unknown>} */
  #lastCommand = Promise.resolve();
  #lifeline;

  /**
   * @param {URL} lobby
   * @param {() => {table: string, name: string}} credentials
   * @param {Listeners} listeners
   */
  constructor(lobby, credentials, listeners) {
    const socket = io({
      path: `${lobby.pathname}socket.io`,
      auth: (send) => send(credentials()),
      transports: ["websocket", "polling"],
      tryAllTransports: true,
      timeout: CONNECT_WITHIN_MS,
      reconnection: false,
    });
    /** @type {(version: number, scene: Scene) => void} */
    const show = (version, scene) => {
      this.#version = version;
      this.#scene = scene;
      listeners.scene(scene);
    };
    /** @param {string} reason */
    const turnedAway = (reason) => {
      this.#lifeline.cut();
      listeners.turnedAway(reason);
    };
    socket.on("state", ({ version, scene, name, role, seat }) => {
      listeners.seated({ name, role, seat });
      show(version, scene);
    });
    socket.on("patch", ({ version, changes }) => {
      if (this.#scene && version === this.#version + 1) show(version, patched(this.#scene, changes));
      else socket.emit("sync");
    });
    socket.on("presence", ({ people }) => listeners.presence(people));
    socket.on("presenting", ({ presenter }) => listeners.presenting(presenter));
    socket.on("forecast", listeners.forecast);
    socket.on("file-changed", ({ name }) => listeners.fileChanged(name));
    socket.on("working", ({ steps }) => listeners.working(steps));
    socket.on("closed", ({ reason }) => turnedAway(reason));
    socket.on("disconnect", () => {
      listeners.presence([]);
      listeners.presenting(null);
    });
    socket.on("connect_error", (error) => socket.active || turnedAway(error.message));
    this.#socket = socket;
    this.#lifeline = new Lifeline(socket, new URL("static/logo.svg", lobby));
  }

  /**
   * Commands go one at a time, so that each names the version that the one before it left.
   * @param {Command} command
   * @param {(scene: Scene) => boolean} stillApplies Asked when its turn comes. If not, it is dropped.
   * @returns {Promise<Reply>}
   */
  send(command, stillApplies = () => true) {
    const reply = this.#lastCommand.then(async () => {
      if (this.#scene && !stillApplies(this.#scene)) return { ok: true };
      const seen = this.#version; // What the user saw, not what a reconnection brings.
      if (!(await this.#isBackWithin(SEND_WITHIN_MS))) return OFFLINE;
      return this.#deliver({ ...command, id: newId(), seen });
    });
    this.#lastCommand = reply;
    return reply;
  }

  /**
   * If the line drops before the reply, the same id is sent again, and the server applies it once.
   * @param {object} command
   */
  async #deliver(command) {
    let reply = await this.ask("command", command);
    if (reply === OFFLINE && (await this.#isBackWithin(RESEND_WITHIN_MS)))
      reply = await this.ask("command", command);
    return reply === OFFLINE ? UNHEARD : reply;
  }

  /**
   * @param {number} patience
   * @returns {Promise<boolean> | boolean}
   */
  #isBackWithin(patience) {
    return (
      this.#socket.connected ||
      new Promise((resolve) => {
        this.#socket.once("presence", () => resolve(true));
        setTimeout(resolve, patience, false);
      })
    );
  }

  /**
   * @param {string} event
   * @param {object} [message]
   * @returns {Promise<any>}
   */
  async ask(event, message = {}) {
    return this.#socket.connected ? this.#socket.emitWithAck(event, message).catch(() => OFFLINE) : OFFLINE;
  }
}
