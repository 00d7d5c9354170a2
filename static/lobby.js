import { openFilesFrom } from "./open-files.js";

const picker = /** @type {HTMLInputElement | null} */ (document.getElementById("scenario-file"));
const home = /** @type {HTMLAnchorElement} */ (document.querySelector(".brand"));

const importing = document.getElementById("import");
const edition = importing?.closest("form")?.querySelector("select");

if (picker) openFilesFrom(picker, () => ({ edition: edition?.value }));

// Back may bring the page out of the browser's memory. A reload would send a refused form again.
addEventListener("pageshow", ({ persisted }) => persisted && location.replace(home.href));

for (const button of document.querySelectorAll("[data-confirm]")) {
  const question = button.getAttribute("data-confirm") ?? "";
  button.addEventListener("click", (event) => confirm(question) || event.preventDefault());
}

importing?.addEventListener("click", () => picker?.click());

// A finished lesson links here for the others.
if (location.hash === "#lessons")
  for (const list of document.querySelectorAll(".lessons")) list.toggleAttribute("open", true);
