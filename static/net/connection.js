/** @import { Command, Details, Reply, Scene } from "../types.js" */
import { io } from "../vendor/socket.io/socket.io.esm.min.js";
import { patched } from "./patch.js";

/**
 * @typedef {object} Listeners
 * @property {(scene: Scene) => void} scene
 * @property {(connected: number) => void} presence 0 while this browser is cut off.
 * @property {(reason: string) => void} turnedAway
 */

/** @type {Reply} */
const OFFLINE = { ok: false, code: "offline", error: "The connection is down. Try again when it is back." };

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

  /**
   * @param {string} root
   * @param {string} table
   * @param {Listeners} listeners
   */
  constructor(root, table, listeners) {
    const socket = io({
      path: `${root}/socket.io`,
      auth: { table },
      transports: ["websocket", "polling"],
      tryAllTransports: true,
      reconnectionDelay: 300,
      reconnectionDelayMax: 1500,
    });
    /** @type {(version: number, scene: Scene) => void} */
    const show = (version, scene) => {
      this.#version = version;
      this.#scene = scene;
      listeners.scene(scene);
    };
    socket.on("state", ({ version, scene }) => show(version, scene));
    socket.on("patch", ({ version, changes }) => {
      if (this.#scene && version === this.#version + 1) show(version, patched(this.#scene, changes));
      else socket.emit("sync");
    });
    socket.on("presence", ({ connected }) => listeners.presence(connected));
    socket.on("disconnect", () => listeners.presence(0));
    socket.on("connect_error", (error) => socket.active || listeners.turnedAway(error.message));
    this.#socket = socket;
  }

  /**
   * Commands go one at a time, so that each names the version that the one before it left.
   * @param {Command} command
   * @param {(scene: Scene) => boolean} stillApplies Asked when its turn comes. If not, it is dropped.
   * @returns {Promise<Reply>}
   */
  send(command, stillApplies = () => true) {
    const reply = this.#lastCommand.then(() => {
      if (this.#scene && !stillApplies(this.#scene)) return { ok: true };
      return this.#ask("command", { ...command, id: newId(), seen: this.#version });
    });
    this.#lastCommand = reply;
    return reply;
  }

  /**
   * @param {string} subject
   * @returns {Promise<Details | null | undefined>} Null if it has left the board; undefined with no answer.
   */
  async inspect(subject) {
    return (await this.#ask("inspect", { subject })).details;
  }

  /**
   * @param {string} event
   * @param {object} message
   */
  async #ask(event, message) {
    return this.#socket.connected ? this.#socket.emitWithAck(event, message).catch(() => OFFLINE) : OFFLINE;
  }
}
