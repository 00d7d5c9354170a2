import { start } from "./app.js";
import { Recording } from "./net/recording.js";
import { pageData } from "./page.js";
import { html, render } from "./vendor/lit-html/lit-html.js";

const { left_out } = /** @type {{left_out?: string}} */ (pageData.recording);
if (left_out) {
  const note = Object.assign(document.createElement("div"), { className: "banner" });
  render(
    html`<div role="note"><p>${left_out}</p><button class="button" @click=${() => note.remove()}>OK</button></div>`,
    note,
  );
  document.getElementById("banner")?.after(note);
}

start((_credentials, listeners) => new Recording(listeners));
