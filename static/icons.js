import { html } from "./vendor/lit-html/lit-html.js";

const PATHS = {
  start: "M4 5v14M13 6l-6 6 6 6M20 6l-6 6 6 6",
  first: "M6 5v14M18 6l-7 6 7 6",
  previous: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  down: "M6 9l6 7 6-7",
  question: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.01",
  ruler: "M3 16L16 3l5 5L8 21zM8 11l2.5 2.5M12 7l2.5 2.5",
  layers: "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
  branch: "M7 21V4M4 7l3-3 3 3M7 16c7 0 11-2 11-9M15 10l3-3 3 3",
  pin: "M12 21s7-6.5 7-11a7 7 0 0 0-14 0c0 4.5 7 11 7 11M12 10v.01",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  up: "M6 15l6-7 6 7",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
