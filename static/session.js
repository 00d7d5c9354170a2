/** @import { Answer, Command, Destination, Details, Reply, Scene } from "./types.js" */
import { Connection } from "./net/connection.js";
import { pageData } from "./page.js";

/** @typedef {{text: string, offer?: {label: string, accept: () => void}}} Notice */

const NOTICE_MS = 6000;
const PLAY_PAUSE_MS = 1700;

/** One browser's state at a table, and everything that its user can do. It never touches the DOM. */
export class Session {
  /** @type {Scene | undefined} */
  scene;
  connected = 0;
  isPlaying = false;
  showsAsides = false;
  /** @type {Record<string, boolean>} Settings that were clicked, until the server has answered. */
  wantedAutomatic = {};
  /** @type {Notice | null} */
  notice = null;
  /** @type {string | null} What the user clicked. With none, the panels follow whoever is acting. */
  selected = null;

  /** @type {Details | null} */
  #selectedDetails = null;
  #noticeTimer = 0;
  #playTimer = 0;
  #changed;
  #connection;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#connection = new Connection(pageData.root, pageData.table, {
      scene: (scene) => this.#show(scene),
      presence: (connected) => {
        this.connected = connected;
        changed();
      },
      turnedAway: (text) =>
        this.notify({ text, offer: { label: "Reload", accept: () => location.reload() } }),
    });
  }

  get details() {
    return this.#selectedDetails ?? this.scene?.focus ?? null;
  }

  /** @param {Scene} scene */
  #show(scene) {
    const hasStepped = this.scene && scene.step.node !== this.scene.step.node;
    this.scene = scene;
    if (hasStepped && this.notice?.offer) this.notice = null;
    if (!scene.timeline.has_next) this.#stopPlaying();
    this.select(hasStepped && scene.timeline.is_stepped ? null : this.selected);
  }

  /** @param {string | null} subject */
  async select(subject) {
    this.selected = subject;
    if (subject === null) this.#selectedDetails = null;
    this.#changed();
    if (subject === null) return;
    const details = await this.inspect(subject);
    if (this.selected !== subject || details === undefined) return;
    this.#selectedDetails = details;
    this.selected = details && subject;
    this.#changed();
  }

  /** @param {string} subject */
  inspect(subject) {
    return this.#connection.inspect(subject);
  }

  /** @param {Notice | null} notice One that offers something stays until it is answered. */
  notify(notice) {
    clearTimeout(this.#noticeTimer);
    this.notice = notice;
    if (notice && !notice.offer) this.#noticeTimer = setTimeout(() => this.notify(null), NOTICE_MS);
    this.#changed();
  }

  /** @param {Destination} to */
  go(to) {
    this.#stopPlaying();
    return this.#step(to);
  }

  /** @param {Destination} to */
  #step(to) {
    return this.#send({ do: "go", to }, ({ timeline }) =>
      to === "next" ? timeline.has_next : to !== "previous" || timeline.has_previous,
    );
  }

  togglePlaying() {
    if (this.isPlaying) this.#stopPlaying();
    else if (this.scene?.timeline.has_next) this.#playOn();
    this.#changed();
  }

  async #playOn() {
    this.isPlaying = true;
    await this.#step("next");
    clearTimeout(this.#playTimer);
    if (this.isPlaying) this.#playTimer = setTimeout(() => this.#playOn(), PLAY_PAUSE_MS);
  }

  #stopPlaying() {
    clearTimeout(this.#playTimer);
    this.isPlaying = false;
  }

  undo() {
    this.#stopPlaying();
    return this.#send({ do: "undo" }, ({ timeline }) => timeline.can_undo);
  }

  startTurn() {
    return this.#send({ do: "run", procedure: "enemy-turn" }, ({ timeline }) => timeline.can_start_turn);
  }

  /**
   * @param {string} procedure
   * @param {string[]} args
   */
  run(procedure, args) {
    this.#stopPlaying();
    return this.#send({ do: "run", procedure, arguments: args });
  }

  /** @param {Answer | null} value Null leaves it to the app. */
  answer(value) {
    const asked = this.scene?.step.node;
    return this.#send({ do: "answer", value }, ({ step }) => step.node === asked);
  }

  /**
   * @param {string} topic
   * @param {boolean} isOn
   */
  async automate(topic, isOn) {
    this.wantedAutomatic[topic] = isOn;
    const wanted = { ...this.scene?.automatic, ...this.wantedAutomatic };
    await this.#send({ do: "automate", topics: Object.keys(wanted).filter((key) => wanted[key]) });
    delete this.wantedAutomatic[topic];
    this.#changed();
  }

  toggleAsides() {
    this.showsAsides = !this.showsAsides;
    this.#changed();
  }

  /**
   * @param {Command} command
   * @param {(scene: Scene) => boolean} [stillApplies]
   */
  async #send(command, stillApplies) {
    if (this.notice) this.notify(null);
    const reply = await this.#connection.send(command, stillApplies);
    if (!reply.ok) {
      this.#stopPlaying();
      this.notify({ text: reply.error, offer: this.#wayForward(command, reply) });
    }
    return reply;
  }

  /**
   * @param {Command} command
   * @param {Reply & {ok: false}} refusal
   */
  #wayForward(command, { code, skip }) {
    if (command.do === "go" || command.do === "undo") return undefined;
    if (code === "looking-back") {
      return { label: "Correct the game", accept: () => this.#send({ ...command, correcting: true }) };
    }
    const skipping = skip && { ...command, skip: [...(command.skip ?? []), skip.id] };
    return skipping && { label: `Skip ${skip.label}`, accept: () => this.#send(skipping) };
  }
}
