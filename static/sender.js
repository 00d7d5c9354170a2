/** @import { Command, Reply, Scene } from "./types.js" */
/** @import { Offer, Session } from "./session.js" */
import { postToTable } from "./net/posting.js";

/** Sends a session's commands, and turns each refusal into a notice with a way forward. */
export class Sender {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Command} command
   * @param {(scene: Scene) => boolean} [stillApplies]
   * @returns {Promise<boolean>} Whether it was done.
   */
  async send(command, stillApplies) {
    if (this.#session.isTurnedAway) return false;
    if (this.#session.notice) this.#session.notify(null);
    if (
      this.#session.canPlay &&
      !("node" in command || "note" in command) &&
      !this.#session.viewpoint.rejoinIfLevel()
    ) {
      const offers = [{ label: "Rejoin the table", accept: () => this.#rejoin() }, this.#inAWhatIf(command)];
      this.#session.notify({ text: "You are looking around alone, at another step than the table.", offers });
      return false;
    }
    const reply = await this.#session.connection.send(command, stillApplies);
    if (reply.ok) return true;
    this.#session.playback.stop();
    this.#session.notify({ text: reply.error, offers: this.#waysForward(command, reply) });
    return false;
  }

  /** @param {number} steps None unless a turn is being worked out. */
  showProgress(steps) {
    if (!steps) return;
    const stop = { label: "Stop", accept: () => postToTable("stop", [], {}) };
    this.#session.notify({ text: `Working out the turn: ${steps} steps so far…`, offers: [stop] });
  }

  /** @param {string} name */
  offerReload(name) {
    this.#session.notify({
      text: `${name} has changed.`,
      offers: [{ label: "Reload it", accept: () => this.#reload() }],
    });
  }

  async #reload() {
    const { ok, faults } = await postToTable("reload", [], { who: this.#session.me.name });
    this.#session.notify(ok ? null : { text: faults.slice(0, 5).join("\n"), offers: [] });
  }

  #rejoin() {
    this.#session.notify(null);
    this.#session.viewpoint.rejoin();
  }

  /**
   * @param {Command} command
   * @returns {Offer}
   */
  #inAWhatIf(command) {
    return {
      label: "Try a what-if",
      accept: async () => (await this.#session.whatIf()) && this.send(command),
    };
  }

  /**
   * @param {Command} command
   * @param {Reply & {ok: false}} refusal
   * @returns {Offer[] | undefined}
   */
  #waysForward(command, { code, skip }) {
    if (code === "looking-back") {
      const label = this.#session.scene?.line ? "Correct this what-if" : "Correct the game";
      return [{ label, accept: () => this.send({ ...command, correcting: true }) }, this.#inAWhatIf(command)];
    }
    const skipping = skip && { ...command, skip: [...(command.skip ?? []), skip.id] };
    return skipping && [{ label: `Skip ${skip.label}`, accept: () => this.send(skipping) }];
  }
}
