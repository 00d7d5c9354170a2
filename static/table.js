import { BoardView } from "./board/view.js";
import { stayAwake } from "./device.js";
import { listenForKeys } from "./keys.js";
import { element, pageData } from "./page.js";
import { Dialogs } from "./panels/dialogs.js";
import { detailPanels, overviewPanels } from "./panels/panels.js";
import { Sheet } from "./panels/sheet.js";
import { controls, explanation, timeline } from "./panels/stepper.js";
import { notice, toolbar } from "./panels/toolbar.js";
import { Session } from "./session.js";
import { render } from "./vendor/lit-html/lit-html.js";

let isDrawDue = false;

/** Everything that changes in one go is drawn once. */
function drawSoon() {
  if (!isDrawDue) queueMicrotask(draw);
  isDrawDue = true;
}

document.body.classList.toggle("tv", pageData.isTv);

const session = new Session(drawSoon);
const board = new BoardView(session);
const sheet = new Sheet();
const dialogs = new Dialogs(session);

function draw() {
  isDrawDue = false;
  render(toolbar(session, dialogs), element("toolbar"));
  render(notice(session), element("notice"));
  dialogs.draw();
  const { scene } = session;
  if (!scene) return;
  document.body.classList.toggle("has-own-panels", scene.panels.length > 0);
  render(overviewPanels(session, scene), element("overview"));
  render(detailPanels(session), element("details"));
  render(controls(session, scene), element("controls"));
  render(explanation(session, scene), element("explanation"));
  render(timeline(session, scene), element("timeline"));
  board.draw(scene);
  sheet.follow(session);
}

listenForKeys(session, board.camera);
stayAwake();
draw();
