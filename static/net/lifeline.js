/** @import { Socket } from "../vendor/socket.io/socket.io.esm.min.js" */

const BEAT_MS = 1000;
const SILENCE_MS = 1500;
const PROBE_MS = 200;

/**
 * Notices a dead socket and opens a new one the moment the server can be reached.
 *
 * Socket.IO's own reconnection tries once at a time, so an attempt made while the network was down holds
 * up the next. Small requests that overlap find the server sooner.
 */
export class Lifeline {
  #lastHeard = 0;
  #isCut = false;
  #probing = 0;
  #socket;
  #probeUrl;

  /**
   * @param {Socket} socket
   * @param {URL} probeUrl
   */
  constructor(socket, probeUrl) {
    this.#socket = socket;
    this.#probeUrl = probeUrl;
    socket.onAny(() => {
      this.#lastHeard = performance.now();
    });
    socket.on("disconnect", () => this.#search());
    socket.on("connect_error", () => {
      // Some networks let a websocket hang rather than refuse it, and then only polling gets through.
      socket.io.opts.transports?.reverse();
      this.#search();
    });
    setInterval(() => this.#beat(SILENCE_MS), BEAT_MS);
    addEventListener("online", () => this.#beat(SILENCE_MS / 2));
    document.addEventListener("visibilitychange", () => this.#beat(SILENCE_MS / 2));
  }

  /** For good: the server has turned this browser away. */
  cut() {
    this.#isCut = true;
    clearInterval(this.#probing);
  }

  /**
   * A phone that slept, or lost its network, can hold a dead socket for a long time without being told.
   * @param {number} patience
   */
  #beat(patience) {
    const socket = this.#socket;
    const [id, sent] = [socket.id, performance.now()];
    if (!socket.connected || document.hidden) return;
    socket.timeout(patience).emit("beat", (/** @type {Error | null} */ silence) => {
      if (silence && socket.id === id && this.#lastHeard < sent) socket.disconnect();
    });
  }

  #search() {
    if (this.#isCut || this.#probing) return;
    const search = setInterval(async () => {
      if (document.hidden) return;
      const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(SILENCE_MS) };
      const reply = await fetch(this.#probeUrl, /** @type {RequestInit} */ (request)).catch(() => null);
      if (!reply?.ok || this.#probing !== search || this.#isCut) return;
      clearInterval(search);
      this.#probing = 0;
      this.#socket.connect();
    }, PROBE_MS);
    this.#probing = search;
  }
}
