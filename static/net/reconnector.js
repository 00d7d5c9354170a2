/** @import { Socket } from "../vendor/socket.io/socket.io.esm.min.js" */

const BEAT_MS = 1000;
const SILENCE_MS = 1500;
const PING_MS = 200;

/**
 * Notices a dead socket and opens a new one the moment the server can be reached.
 *
 * Socket.IO's own reconnection tries once at a time, so an attempt made while the network was down holds
 * up the next. Small requests that overlap find the server sooner.
 */
export class Reconnector {
  #lastHeard = 0;
  #isStopped = false;
  #pinging = 0;
  #socket;
  #pingUrl;

  /**
   * @param {Socket} socket
   * @param {URL} pingUrl
   */
  constructor(socket, pingUrl) {
    this.#socket = socket;
    this.#pingUrl = pingUrl;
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
  stop() {
    this.#isStopped = true;
    clearInterval(this.#pinging);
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
    if (this.#isStopped || this.#pinging) return;
    const search = setInterval(async () => {
      if (document.hidden) return;
      const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(SILENCE_MS) };
      const reply = await fetch(this.#pingUrl, /** @type {RequestInit} */ (request)).catch(() => null);
      if (!reply?.ok || this.#pinging !== search || this.#isStopped) return;
      clearInterval(search);
      this.#pinging = 0;
      this.#socket.connect();
    }, PING_MS);
    this.#pinging = search;
  }
}
