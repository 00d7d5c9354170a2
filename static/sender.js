/** @import { Command, Reply, Scene } from "./types.js" */
/** @import { Offer, Session } from "./session.js" */
import { postToTable } from "./net/posting.js";

const REPEATED = ["go", "undo", "redo", "stamp", "resize", "move-photo", "style-tokens"];
const REPEATED_PROCEDURES = ["wound", "heal", "face"];
/** After one of these, the same hex has something else to answer or to take off. */
const USE_UP_A_HEX = ["answer", "guess", "erase-pieces"];

/** @param {Command} command Whether people send it several times running on purpose. */
const isRepeatable = (command) =>
  command.do === "run" ? REPEATED_PROCEDURES.includes(command.procedure) : REPEATED.includes(command.do);

const WILL_SEND = "The connection is down. Your last change will be sent when it is back.";
const NOT_SENT = "The connection is back. What you tried without it was not done, so do it again.";

/** Sends a session's commands, and turns each refusal into a notice with a way forward. */
export class Sender {
  /** How many commands await a reply. */
  pending = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Command} command
   * @param {(scene: Scene) => boolean} [stillApplies]
   * @param {boolean} [repeats] If not, the control that sent it ignores taps until the result has been seen.
   * @returns {Promise<boolean>} Whether it was done.
   */
  async send(command, stillApplies, repeats = isRepeatable(command)) {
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
    const replied = this.#session.connection.send(command, stillApplies);
    const shown = replied.then(() => this.#session.refreshed);
    if (!repeats) this.#session.taps.holdPressed(shown, USE_UP_A_HEX.includes(command.do));
    this.pending++;
    const reply = await replied;
    this.pending--;
    if (reply.ok) return true;
    this.#session.playback.stop();
    // Steps that were not taken need no reminder.
    const whenBack = reply.code === "offline" ? (command.do === "go" ? "" : NOT_SENT) : undefined;
    this.#session.notify({ text: reply.error, offers: this.#waysForward(command, reply), whenBack });
    return false;
  }

  connectionLost() {
    if (this.pending && !this.#session.isTurnedAway) this.#session.notify({ text: WILL_SEND, whenBack: "" });
  }

  connectionBack() {
    const text = this.#session.notice?.whenBack;
    if (text !== undefined) this.#session.notify(text ? { text, whenBack: text } : null);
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
