/** The forecast that follows each edit. It is drawn twice, and the width of the screen says which shows. */
/** @import { Scene } from "../types.js" */
/** @import { Dialogs } from "../panels/dialogs.js" */
/** @import { Session } from "../session.js" */
import { explanationText } from "../panels/explanations.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";

/** @param {Session} session */
export function forecastIfAny({ scene, forecaster }) {
  if (scene?.order.length && scene.tokens.some(({ side }) => side === "player")) forecaster.ask({});
  else forecaster.stop();
}

/** @type {(session: Session, scene: Scene, dialogs: Dialogs) => unknown} */
export const nextTurn = ({ forecaster: { explanation } }, scene, dialogs) =>
  explanation
    ? html`<section class="next-turn" aria-label="Forecast">
        <h3>Next enemy turn</h3>
        ${explanationText(explanation, scene, dialogs)}
      </section>`
    : nothing;
