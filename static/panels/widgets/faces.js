/** @import { DiceFaces } from "../../types.js" */
import { html } from "../../vendor/lit-html/lit-html.js";
import { die } from "./symbols.js";

/** @param {DiceFaces} widget */
export const faces = ({ label, faces }) => html`
  <ul class="faces" aria-label=${label}>
    ${faces.map(
      (face) => html`<li class=${face.spent_on ? "spent" : ""}>
        ${die(face)} <small>${face.spent_on || (face.glyph ? face.label : "")}</small>
      </li>`,
    )}
  </ul>
`;
