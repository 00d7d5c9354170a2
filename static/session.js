/** @import { Answer, Command, Destination, Details, Person, Reply, Scene } from "./types.js" */
import { device, keep } from "./device.js";
import { Connection } from "./net/connection.js";
import { lobbyUrl, pageData } from "./page.js";
import { Playback } from "./playback.js";

/** @typedef {{text: string, offer?: {label: string, accept: () => void}}} Notice */

const NOTICE_MS = 6000;

/** One browser's state at a table, and everything that its user can do. It never touches the DOM. */
export class Session {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Person} */
  me = { name: pageData.isTv ? "TV" : device.name, role: "watcher" };
  /** @type {Person[]} Empty while this browser is cut off. */
  people = [];
  isTurnedAway = false;
  /** @type {Notice | null} */
  notice = null;
  /** @type {string | null} What the user clicked. With none, the panels follow whoever is acting. */
  selected = null;
  /** @type {string | undefined} Whose drawer of controls is open. */
  drawerOf;
  showsAsides = false;
  /** @type {Record<string, boolean>} Settings that were clicked, until the server has answered. */
  wantedAutomatic = {};
  playback = new Playback((onlyChanges) => this.#step(onlyChanges ? "next-change" : "next"));

  /** @type {Details | null} */
  #selectedDetails = null;
  #noticeTimer = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.connection = new Connection(lobbyUrl, () => ({ table: pageData.key, name: this.me.name }), {
      scene: (scene) => this.#show(scene),
      seated: (me) => this.update({ me }),
      presence: (people) => this.update({ people }),
      turnedAway: (text) => {
        this.isTurnedAway = true;
        this.notify({ text, offer: { label: "Go to the lobby", accept: () => location.assign(lobbyUrl) } });
      },
    });
  }

  /** @param {Partial<Session>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  get details() {
    return this.#selectedDetails ?? this.scene?.focus ?? null;
  }

  get canPlay() {
    return this.me.role !== "watcher";
  }

  /** @param {Scene} scene */
  #show(scene) {
    const hasStepped = this.scene && scene.step.node !== this.scene.step.node;
    this.scene = scene;
    if (hasStepped && this.notice?.offer) this.notice = null;
    if (!scene.timeline.has_next) this.playback.stop();
    this.select(hasStepped && scene.timeline.is_stepped ? null : this.selected);
  }

  /** @param {string | null} subject */
  async select(subject) {
    if (subject === null) this.#selectedDetails = null;
    this.update({ selected: subject });
    if (subject === null) return;
    const details = await this.inspect(subject);
    if (this.selected !== subject || details === undefined) return;
    this.#selectedDetails = details;
    this.update({ selected: details && subject });
  }

  /**
   * @param {string} subject
   * @returns {Promise<Details | null | undefined>} Null if it has left the board; undefined with no answer.
   */
  async inspect(subject) {
    return (await this.connection.ask("inspect", { subject })).details;
  }

  /** @param {Notice | null} notice One that offers something stays until it is answered. */
  notify(notice) {
    clearTimeout(this.#noticeTimer);
    if (notice && !notice.offer) this.#noticeTimer = setTimeout(() => this.notify(null), NOTICE_MS);
    this.update({ notice });
  }

  /** @param {string} wanted */
  async rename(wanted) {
    const { name } = await this.connection.ask("rename", { name: wanted });
    if (!name) return;
    keep({ name });
    this.update({ me: { ...this.me, name } });
  }

  /** @param {Destination} to */
  go(to) {
    this.playback.stop();
    return this.#step(to);
  }

  /** @param {Destination} to */
  #step(to) {
    return this.#send({ do: "go", to }, ({ timeline }) =>
      String(to).startsWith("next") ? timeline.has_next : to !== "previous" || timeline.has_previous,
    );
  }

  togglePlaying() {
    if (this.playback.isPlaying) this.playback.stop();
    else if (this.scene?.timeline.has_next) this.playback.play(device.playsOnlyChanges);
    this.changed();
  }

  undo() {
    return this.#interrupt({ do: "undo" }, ({ timeline }) => timeline.can_undo);
  }

  redo() {
    return this.#interrupt({ do: "redo" }, ({ timeline }) => timeline.can_redo);
  }

  nextBattle() {
    return this.#interrupt({ do: "next-battle" });
  }

  startTurn() {
    return this.#send({ do: "run", procedure: "enemy-turn" }, ({ timeline }) => timeline.can_start_turn);
  }

  /**
   * An action that is not about the selection lets go of it, so that the panels show what came of it.
   * @param {string} procedure
   * @param {string[]} args
   */
  run(procedure, args) {
    if (this.selected && !args.includes(this.selected)) this.select(null);
    return this.#interrupt({ do: "run", procedure, arguments: args });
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
    this.changed();
  }

  /**
   * @param {Command} command
   * @param {(scene: Scene) => boolean} [stillApplies]
   */
  #interrupt(command, stillApplies) {
    this.playback.stop();
    return this.#send(command, stillApplies);
  }

  /**
   * @param {Command} command
   * @param {(scene: Scene) => boolean} [stillApplies]
   */
  async #send(command, stillApplies) {
    if (this.isTurnedAway) return;
    if (this.notice) this.notify(null);
    const reply = await this.connection.send(command, stillApplies);
    if (reply.ok) return;
    this.playback.stop();
    this.notify({ text: reply.error, offer: this.#wayForward(command, reply) });
  }

  /**
   * @param {Command} command
   * @param {Reply & {ok: false}} refusal
   */
  #wayForward(command, { code, skip }) {
    if (code === "looking-back") {
      return { label: "Correct the game", accept: () => this.#send({ ...command, correcting: true }) };
    }
    const skipping = skip && { ...command, skip: [...(command.skip ?? []), skip.id] };
    return skipping && { label: `Skip ${skip.label}`, accept: () => this.#send(skipping) };
  }
}
