/** @import { KindBrush, StyleTokens } from "../types.js" */
/** @import { DialogContent, Dialogs } from "../panels/dialogs.js" */
/** @import { Editor } from "./editor.js" */
import { drawFace } from "../board/tokens.js";
import { art, lobbyUrl } from "../page.js";
import { onValue } from "../panels/parts.js";
import { html, nothing, svg } from "../vendor/lit-html/lit-html.js";
import { brushButton } from "./terrain-tab.js";
import { fileButton, upload } from "./uploads.js";

/** @typedef {{pictures: {name: string, path: string, words: string[]}[], colours: Record<string, string[]>, credit: string}} Choices */

/**
 * @param {Pick<KindBrush, "side" | "colour" | "drawing" | "initials">} kind
 * @param {string | null} [photo]
 */
export const bareToken = ({ side, colour, drawing, initials }, photo = null) =>
  svg`<g class="figure" color=${colour}>
    <path class="body" d="M0 0${art.tokens[side]}" />${drawFace({ path: drawing ?? undefined, initials, photo })}
  </g>`;

async function fetchChoices() {
  try {
    return await (await fetch(new URL("token-choices.json", lobbyUrl))).json();
  } catch {
    return { ok: false, error: "The pictures could not be fetched. Check the connection, and try again." };
  }
}

/**
 * Chooses the picture, the colour or the photo of one kind's tokens.
 * @param {Editor} editor
 * @param {Dialogs} dialogs
 * @param {KindBrush} opened
 * @returns {DialogContent}
 */
export function tokenDialog(editor, dialogs, { id, label }) {
  const { session } = editor;
  let sought = "";
  /** @param {Pick<StyleTokens, "picture" | "colour" | "photo">} changes */
  const change = (changes) => session.command({ do: "style-tokens", kind: id, ...changes });
  const seek = onValue((text) => {
    sought = text.trim().toLowerCase();
    session.changed();
  });

  /** @param {Choices} choices */
  function content({ pictures, colours, credit }) {
    const kind = editor.view?.kinds.find((it) => it.id === id);
    if (!kind) return html`<p>${label} is no longer there.</p>`;
    const { style } = kind;
    /** @type {(picture: string, drawing: string | null) => unknown} */
    const choice = (picture, drawing) =>
      brushButton(picture, bareToken({ ...kind, drawing }), !style.photo && drawing === kind.drawing, () =>
        change({ picture, photo: null }),
      );
    /** @type {(colour: string, index: number) => unknown} */
    const swatch = (colour, index) =>
      html`<button class="colour-choice" style="background: ${colour}" aria-label="Colour ${index + 1}"
        aria-pressed=${colour === kind.colour} @click=${() => change({ colour })}></button>`;
    const found = pictures.filter(({ words }) => words.some((word) => word.includes(sought)));
    return html`
      <div class="token-choices">
        <div class="brushes"><span class="brush"><svg viewBox="-32 -33 64 66" role="img" aria-label="${label}’s token">${bareToken(kind, style.photo)}</svg></span></div>
        ${fileButton("Use a photo", "image/*", (files) => upload(session, dialogs, "token-photo", files, { fields: { kind: id }, back: dialog }))}
        <button class="button" ?disabled=${!(style.picture || style.colour || style.photo)}
          @click=${() => change({ picture: null, colour: null, photo: null })}>Reset</button>
      </div>
      <div class="token-choices" role="group" aria-label="Colour">
        ${colours[kind.side].map(swatch)}
        <input type="color" aria-label="Another colour" title="Another colour" .value=${kind.colour} @change=${onValue((colour) => change({ colour }))} />
      </div>
      <input type="search" aria-label="Find a picture" placeholder="Find a picture, like wolf" autocomplete="off" @input=${seek} />
      <div class="brushes" role="group" aria-label="Pictures">
        ${choice("letters", null)} ${found.map(({ name, path }) => choice(name, path))}
      </div>
      ${found.length ? nothing : html`<p>No picture goes with “${sought}”. Try another word, or use a photo.</p>`}
      <p class="quiet">${credit}</p>
    `;
  }

  const dialog = { title: `${label}’s token`, load: fetchChoices, content };
  return dialog;
}
