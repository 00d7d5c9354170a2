/** @import { Chart, Equation, Meter, Piles } from "../../types.js" */
import { html, nothing } from "../../vendor/lit-html/lit-html.js";

/** @param {Piles} widget */
export const piles = ({ piles }) => html`
  <ul class="piles">
    ${piles.map(
      ({ label, count, look, note }) => html`<li>
        <span class="pile ${look} ${count ? "" : "empty"}">${count}</span>
        <span>${label} ${note ? html`<small>${note}</small>` : nothing}</span>
      </li>`,
    )}
  </ul>
`;

/** @param {Meter} widget */
export const meter = ({ label, value, total }) => html`
  <div class="meter" role="meter" aria-label=${label} aria-valuenow=${value} aria-valuemin="0" aria-valuemax=${total}>
    <span>${label}</span> <b>${value} of ${total}</b>
    <i style="--share: ${total ? Math.min(1, value / total) : 0}"></i>
  </div>
`;

/** @param {Chart} widget */
export const chart = ({ headings, rows, lit, spent, explains_step }) => html`
  <table class="chart">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>
      ${rows.map(
        (cells, index) =>
          html`<tr class=${index === lit && explains_step ? "fired" : nothing} aria-current=${index === lit ? "true" : nothing}>
            ${cells.map((cell, column) => html`<td>${index === lit && spent.includes(column) ? html`<s>${cell}</s>` : cell}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>
`;

/** @param {Equation} widget */
export const equation = ({ terms, signs }) => html`
  <p class="equation">
    ${terms.map(
      ([value, caption], index) =>
        html`<span><b>${value}</b> <small>${caption}</small></span> ${signs[index] ?? nothing} `,
    )}
  </p>
`;
