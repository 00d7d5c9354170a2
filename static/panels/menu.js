/** @import { Scene } from "../types.js" */
/** @import { Session } from "../session.js" */
/** @import { Dialogs } from "./dialogs.js" */
import { device, keep } from "../device.js";
import { showKeys } from "../keys.js";
import { element, rulesUrl } from "../page.js";
import { live } from "../vendor/lit-html/directives/live.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { lessonForm } from "./lesson-form.js";
import { log } from "./log.js";
import { nextBattle } from "./next-battle.js";
import { share, takeAway } from "./share.js";

/** @type {Record<string, string>} */
const TOPICS = {
  chance: "Roll dice and draw for us",
  choice: "Settle ties for us",
  route: "Pick among equal routes",
  report: "Take the suggested result",
  damage: "Work out damage for us",
};

/** @type {(label: string, isOn: boolean, toggle: () => void) => unknown} */
const tickBox = (label, isOn, toggle) => html`
  <label class="switch"><input type="checkbox" .checked=${live(isOn)} @change=${toggle} />${label}</label>
`;

/**
 * @param {Session} session
 * @param {Scene} scene
 */
const automation = (session, { automatic }) => html`
  <h2>Automatic answers</h2>
  ${Object.entries(automatic).map(([topic, isSet]) => {
    const isOn = session.wantedAutomatic[topic] ?? isSet;
    return tickBox(TOPICS[topic], isOn, () => session.automate(topic, !isOn));
  })}
  <p class="quiet">Untick what you settle at the real table, and you will be asked.</p>
`;

/**
 * @param {Session} session
 * @param {Scene} scene
 * @param {Dialogs} dialogs
 */
export function menu(session, scene, dialogs) {
  /** @param {() => void} action */
  const closing = (action) => () => {
    element("menu").hidePopover();
    action();
  };
  /** @param {Partial<typeof device>} changes */
  const change = (changes) => {
    keep(changes);
    session.changed();
  };
  return html`<div id="menu" class="menu" popover>
    <div class="menu-row on-phones">
      <button class="button" ?disabled=${!session.canPlay || !scene.timeline.can_redo} @click=${() => session.redo()}>Redo</button>
      <button class="button" @click=${closing(() => dialogs.open(log(session)))}>Log</button>
      <button class="button" @click=${closing(() => dialogs.open(share(session)))}>Share</button>
    </div>
    <div class="menu-row on-phones">
      <button class="button" @click=${closing(() => session.go("start"))}>Start of the game</button>
      ${
        session.canStartTurn && scene.primary.does !== "enemy-turn"
          ? html`<button class="button" @click=${closing(() => session.startTurn())}>Enemy turn</button>`
          : nothing
      }
      <button class="button on-short-screens" ?disabled=${!scene.timeline.has_next && !scene.timeline.is_looking_back}
        @click=${closing(() => session.go("last"))}>Last step</button>
    </div>
    <div class="menu-row">
      ${
        session.canPlay
          ? html`<button class="button" @click=${closing(() => session.presenterMode.toggle())}>${session.presenterMode.isMine ? "Stop presenting" : "Present"}</button>`
          : nothing
      }
      <button class="button" @click=${closing(() => dialogs.open(takeAway(session)))}>Take it away</button>
      <a class="button" href=${rulesUrl(scene)} target="_blank">Rules</a>
    </div>
    ${session.canPlay ? automation(session, scene) : nothing}
    <h2>On this device</h2>
    ${tickBox("Play stops only at board changes", device.playsOnlyChanges, () =>
      change({ playsOnlyChanges: !device.playsOnlyChanges }),
    )}
    <div class="menu-row">
      <button class="button" @click=${() => change({ quarterTurns: (device.quarterTurns + 1) % 4 })}>Rotate the board</button>
      <a class="button" href="?tv">TV view</a>
      <button class="button optional" @click=${closing(showKeys)}>Keys</button>
    </div>
    ${
      session.me.role === "host"
        ? html`<h2>Host</h2>
          <div class="menu-row">
            <button class="button" @click=${closing(() => dialogs.open(nextBattle(session, dialogs)))}>Next battle</button>
            <button class="button" @click=${closing(() => dialogs.open(lessonForm(scene.step.node, () => session.changed())))}>Make a lesson</button>
          </div>`
        : nothing
    }
  </div>`;
}
