/** @import { Command, Explanation, Person, Presenter, Reply, Scene } from "../types.js" */
import { newId } from "../device.js";
import { io } from "../vendor/socket.io/socket.io.esm.min.js";
import { patched } from "./patch.js";
import { Reconnector } from "./reconnector.js";

/**
 * @typedef {object} Listeners
 * @property {(scene: Scene) => void} scene
 * @property {(me: Person) => void} seated
 * @property {(people: Person[]) => void} presence Empty while this browser is cut off.
 * @property {(presenter: Presenter | null) => void} presenting
 * @property {(reply: {ticket: number, explanation?: Explanation, error?: string}) => void} forecast
 * @property {(steps: number, seconds: number) => void} working
 * @property {(name: string) => void} fileChanged
 * @property {(reason: string) => void} turnedAway
 */

const CONNECT_WITHIN_MS = 2500;
const SEND_WITHIN_MS = 1500;
/** After one of these, the board is not the one that a waiting tap was aimed at. */
const JUMPS = ["go", "undo", "redo", "switch", "discard", "what-if", "next-battle"];

/** @type {Reply} */
const OFFLINE = { ok: false, code: "offline", error: "The connection is down. Try again when it is back." };
/** @type {Reply} */
const UNSENT = { ...OFFLINE, error: "That was not done, because there was no connection." };
/** @type {Reply} */
const OVERTAKEN = { ok: false, code: "stale", error: "The table changed first, so that was not done." };

/** Keeps a copy of one table's scene in step with the server. */
export class Connection {
  #socket;
  #version = -1;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Promise<unknown>} */
  #lastCommand = Promise.resolve();
  /** @type {Map<number, string>} The `do` of each version that this browser made. */
  #ownVersions = new Map();
  #reconnector;

  /**
   * @param {URL} lobby
   * @param {() => object} credentials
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
      this.#reconnector.stop();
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
    socket.on("working", ({ steps, seconds }) => listeners.working(steps, seconds));
    socket.on("closed", ({ reason }) => turnedAway(reason));
    socket.on("disconnect", () => {
      listeners.presence([]);
      listeners.presenting(null);
    });
    socket.on("connect_error", (error) => socket.active || turnedAway(error.message));
    this.#socket = socket;
    this.#reconnector = new Reconnector(socket, new URL("static/logo.svg", lobby));
  }

  /**
   * Commands go one at a time, so that each names the version that the one before it left.
   * One that is taken on is seen through, however long the connection is down.
   * @param {Command} command
   * @param {(scene: Scene) => boolean} stillApplies Asked when its turn comes. If not, it is dropped.
   * @returns {Promise<Reply>}
   */
  async send(command, stillApplies = () => true) {
    const seen = this.#version;
    if (!this.#socket.connected && !(await this.#isBackWithin(SEND_WITHIN_MS))) return UNSENT;
    const reply = this.#lastCommand.then(async () => {
      if (this.#scene && !stillApplies(this.#scene)) return { ok: true };
      return this.#isOvertaken(command, seen) ? OVERTAKEN : this.#deliver(command);
    });
    this.#lastCommand = reply;
    return reply;
  }

  /**
   * Whether the table has changed since the tap, in a way that its user could not count on.
   * @param {Command} command
   * @param {number} seen
   */
  #isOvertaken(command, seen) {
    for (let version = seen + 1; version <= this.#version; version++) {
      const own = this.#ownVersions.get(version);
      if (!own || (command.do === "run" && JUMPS.includes(own))) return true;
    }
    return false;
  }

  /**
   * If the line drops before the reply, the same id is sent again, and the server applies it once.
   * @param {Command} command
   */
  async #deliver(command) {
    const message = { ...command, id: newId(), seen: this.#version };
    let reply = await this.ask("command", message);
    while (reply === OFFLINE) {
      await this.#back();
      reply = await this.ask("command", message);
    }
    if (reply.ok) this.#ownVersions.set(message.seen + 1, command.do);
    return reply;
  }

  /** @returns {Promise<boolean>} */
  #back() {
    return new Promise((resolve) => this.#socket.once("presence", () => resolve(true)));
  }

  /** @param {number} patience */
  #isBackWithin(patience) {
    return Promise.race([this.#back(), new Promise((resolve) => setTimeout(resolve, patience, false))]);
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
