/** @import { Action, Answer, Automate, Command, Destination, Details, Explanation, Person, Scene } from "./types.js" */
/** @import { Connection, Listeners } from "./net/connection.js" */
/** @import { Taps } from "./taps.js" */
/** @import { Tool } from "./tools/tool.js" */
import { device, keep, keepGivenName } from "./device.js";
import { postToTable } from "./net/posting.js";
import { lobbyUrl, pageData } from "./page.js";
import { Playback } from "./playback.js";
import { PresenterMode } from "./presenter-mode.js";
import { Presses } from "./presses.js";
import { Sender } from "./sender.js";
import { Forecaster } from "./tools/forecaster.js";
import { Viewpoint } from "./viewpoint.js";

/**
 * @typedef {{label: string, accept: () => void}} Offer
 * @typedef {{text: string, offers?: Offer[], whenBack?: string}} Notice One about the connection stays, and its
 *   text gives way to `whenBack` on reconnecting.
 * @typedef {(credentials: () => object, listeners: Listeners) => Pick<Connection, "send" | "ask">} Connect
 */

const NOTICE_MS = 6000;
const LONG_WORK_SECONDS = 3;
const PROGRESS_MS = 1200;

/** One browser's state at a table, and everything that its user can do. It never touches the DOM. */
export class Session {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Person} */
  me = { name: "", role: "watcher" };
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
  /** On a short screen, the panels and the tools each wait behind a button. */
  isSheetRaised = false;
  showsTools = false;
  /** @type {Record<string, boolean>} Settings that were clicked, until the server has answered. */
  wantedAutomatic = {};
  playback = new Playback((onlyChanges) => this.#step(onlyChanges ? "next-change" : "next"));
  /** @type {Presses} */
  presses = new Presses(this, (to) =>
    this.#sender.send({ do: "go", to }, ({ primary }) => primary.does === "play"),
  );

  /** @type {Tool | null} What taps on the board do, in place of selecting and moving. */
  tool = null;
  /** @type {Viewpoint} */
  viewpoint = new Viewpoint(this, (scene) => this.#show(scene));
  /** @type {PresenterMode} */
  presenterMode = new PresenterMode(this);
  /** @type {Forecaster} */
  forecaster = new Forecaster(this);
  /** @type {Promise<unknown>} Settles when the panels have caught up with the scene. */
  refreshed = Promise.resolve();
  #chosenName = pageData.isTv ? "TV" : device.name;
  /** @type {Details | null} */
  #selectedDetails = null;
  #noticeTimer = 0;
  /** @type {Sender} */
  #sender = new Sender(this);

  /**
   * @param {Connect} connect
   * @param {() => void} changed
   * @param {Taps} taps
   */
  constructor(connect, changed, taps) {
    this.taps = taps;
    this.changed = () => {
      this.presenterMode.share();
      changed();
    };
    const { key } = pageData;
    const credentials = () => ({
      table: key,
      name: this.#chosenName,
      device: device.id,
      given_name: device.givenNames[key] ?? "",
    });
    this.connection = connect(credentials, {
      scene: (scene) => this.viewpoint.tableShows(scene),
      seated: (me) => {
        if (!this.#chosenName) keepGivenName(key, me.name);
        this.update({ me });
        this.#sender.connectionBack();
      },
      presence: (people) => {
        this.update({ people });
        if (!people.length) this.#sender.connectionLost();
      },
      presenting: (presenter) => this.presenterMode.receive(presenter),
      forecast: (reply) => this.forecaster.receive(reply),
      working: (steps, seconds) => this.showProgress(steps, seconds),
      fileChanged: (name) => this.#sender.offerReload(name),
      turnedAway: (text) => {
        this.isTurnedAway = true;
        this.notify({
          text,
          offers: [{ label: "Go to the lobby", accept: () => location.assign(lobbyUrl) }],
        });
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

  get canStartTurn() {
    const { timeline, order, lesson } = this.scene ?? {};
    return Boolean(
      this.canPlay && !this.isAlone && timeline?.can_start_turn && order?.length && !lesson?.is_asking,
    );
  }

  get isSending() {
    return this.#sender.pending > 0;
  }

  get isAlone() {
    return this.viewpoint.node !== null;
  }

  /** Whether this browser's steps are its own, and leave the table where it is. */
  get stepsAlone() {
    return this.isAlone || !this.canPlay || this.presenterMode.isFollowing;
  }

  /** @returns {Explanation | null} */
  get explanation() {
    return this.forecaster.explanation ?? this.tool?.explanation ?? null;
  }

  /** @param {Tool | null} tool */
  use(tool) {
    this.tool?.close?.();
    this.update({ tool });
    tool?.refresh?.();
  }

  /**
   * Asks about the step that this browser is looking at.
   * @param {string} event
   * @param {object} [message]
   */
  askAboutStep(event, message) {
    return this.connection.ask(event, { node: this.viewpoint.node, ...message });
  }

  get scene() {
    return this.#scene && (this.tool?.unveil?.(this.#scene) ?? this.#scene);
  }

  /** @param {Scene} scene */
  #show(scene) {
    const hasStepped = this.scene && scene.step.node !== this.scene.step.node;
    const isJustOver = scene.result && !this.#scene?.result;
    this.#scene = scene;
    if (hasStepped && this.notice?.offers) this.notice = null;
    if (!scene.timeline.has_next) this.playback.stop();
    // On a small screen the panel would cover what followed from an action, such as a room's set-up.
    const { timeline, step } = scene;
    const hasNews = timeline.is_stepped || isJustOver || (step.sequel && !step.question);
    const selected = hasStepped && hasNews ? null : this.selected;
    this.refreshed = Promise.all([this.select(selected), this.tool?.refresh?.()]);
  }

  /** @param {string} subject What was tapped in a panel. */
  pick(subject) {
    if (this.tool?.pick) this.tool.pick(subject);
    else this.select(subject);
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
    return (await this.askAboutStep("inspect", { subject })).details;
  }

  /**
   * To be called again and again while work goes on. The notice goes once the calls do.
   * @param {number} steps None unless a turn is being worked out.
   * @param {number} seconds
   */
  showProgress(steps, seconds) {
    if (!steps && seconds < LONG_WORK_SECONDS) return;
    const stop = { label: "Stop", accept: () => postToTable("stop", [], {}) };
    const text = steps
      ? `Working out the turn: ${steps} ${steps === 1 ? "step" : "steps"} so far…`
      : `Still working: ${seconds} seconds so far…`;
    this.notify({ text, offers: this.canPlay ? [stop] : [] });
    this.#noticeTimer = setTimeout(() => this.notify(null), PROGRESS_MS);
  }

  /** @param {Notice | null} notice One that offers something stays until it is answered. */
  notify(notice) {
    clearTimeout(this.#noticeTimer);
    if (notice && !notice.offers && notice.whenBack === undefined)
      this.#noticeTimer = setTimeout(() => this.notify(null), NOTICE_MS);
    this.update({ notice });
  }

  /** @param {string} wanted With no connection, the table hears of it on the next. */
  async rename(wanted) {
    const reply = await this.connection.ask("rename", { name: wanted });
    const name = reply.code === "offline" ? wanted.trim() : reply.name;
    if (!name) return;
    this.#chosenName = name;
    keep({ name });
    this.update({ me: { ...this.me, name } });
  }

  /** @param {Destination} to */
  go(to) {
    this.#stopPlaying();
    this.presses.pace = "steps";
    return this.#step(to);
  }

  /** @param {Destination} to */
  #step(to) {
    // Nobody is at a TV to bring it back.
    if (this.stepsAlone)
      return pageData.isTv && !this.isAlone ? Promise.resolve() : this.viewpoint.lookAlone(to);
    return this.#sender.send({ do: "go", to }, ({ timeline }) =>
      String(to).startsWith("next") ? timeline.has_next : to !== "previous" || timeline.has_previous,
    );
  }

  #stopPlaying() {
    this.playback.stop();
    this.presses.stop();
  }

  togglePlaying() {
    this.presses.stop();
    this.presses.pace = "steps";
    if (this.playback.isPlaying) this.playback.stop();
    else if (this.scene?.timeline.has_next) this.playback.play(device.playsOnlyChanges);
    this.changed();
  }

  undo() {
    return this.command({ do: "undo" }, ({ timeline }) => timeline.can_undo);
  }

  redo() {
    return this.command({ do: "redo" }, ({ timeline }) => timeline.can_redo);
  }

  nextBattle() {
    return this.command({ do: "next-battle" });
  }

  /** It shows the turn's first step, to go on from by steps or by presses. */
  startTurn() {
    // Where the players take turns among the enemies, a whole enemy turn would skip theirs.
    const procedure = this.scene?.primary.action?.procedure === "play" ? "play" : "enemy-turn";
    return this.begin({ procedure, arguments: [] }, false);
  }

  /**
   * @param {Pick<Action, "procedure" | "arguments">} action
   * @param {boolean} playsOn
   */
  begin({ procedure, arguments: args }, playsOn) {
    if (this.tool?.takesTheColumn) this.use(null);
    keep({ hasPlayed: true });
    const command = /** @type {const} */ ({ do: "run", procedure, arguments: args });
    const send = () => this.#sender.send(command, ({ timeline }) => timeline.can_start_turn, true);
    return this.presses.play(send, playsOn);
  }

  playNext() {
    this.playback.stop();
    return this.presses.playNext();
  }

  /**
   * An action that is not about the selection lets go of it, so that the panels show what came of it.
   * @param {string} procedure
   * @param {string[]} args
   * @param {boolean} [repeats]
   */
  run(procedure, args, repeats) {
    if (this.selected && !args.includes(this.selected)) this.select(null);
    return this.command({ do: "run", procedure, arguments: args }, undefined, repeats);
  }

  /** @param {Answer | null} value Null leaves it to the app. */
  answer(value) {
    const asked = this.scene;
    const send = () =>
      this.#sender.send(
        { do: "answer", value },
        ({ step, line }) => step.node === asked?.step.node && line === asked.line,
      );
    return this.presses.pace === "presses" ? this.presses.play(send) : send();
  }

  /** @param {string | null} value Null asks to be shown. */
  guess(value) {
    return this.command({ do: "guess", value }, ({ lesson }) => lesson?.is_asking === true);
  }

  /**
   * @param {string} topic
   * @param {boolean} isOn
   */
  async automate(topic, isOn) {
    this.wantedAutomatic[topic] = isOn;
    const wanted = { ...this.scene?.automatic, ...this.wantedAutomatic };
    const topics = /** @type {Automate["topics"]} */ (Object.keys(wanted).filter((key) => wanted[key]));
    await this.#sender.send({ do: "automate", topics });
    delete this.wantedAutomatic[topic];
    this.changed();
  }

  /**
   * A what-if from the step in view, or from an earlier one.
   * @param {number} [node]
   */
  whatIf(node = this.scene?.step.node ?? 0) {
    this.viewpoint.rejoin();
    return this.command({ do: "what-if", node });
  }

  /**
   * @param {Command} command
   * @param {(scene: Scene) => boolean} [stillApplies]
   * @param {boolean} [repeats]
   */
  command(command, stillApplies, repeats) {
    this.#stopPlaying();
    return this.#sender.send(command, stillApplies, repeats);
  }
}
