import { openFilesFrom } from "./open-files.js";

const picker = /** @type {HTMLInputElement | null} */ (document.getElementById("scenario-file"));
const home = /** @type {HTMLAnchorElement} */ (document.querySelector(".brand"));

if (picker) openFilesFrom(picker);

// Back may bring the page out of the browser's memory. A reload would send a refused form again.
addEventListener("pageshow", ({ persisted }) => persisted && location.replace(home.href));

for (const button of document.querySelectorAll("[data-confirm]")) {
  const question = button.getAttribute("data-confirm") ?? "";
  button.addEventListener("click", (event) => confirm(question) || event.preventDefault());
}

const rules = /** @type {HTMLSelectElement | null} */ (document.querySelector("select[name=ruleset]"));

/** Only the chosen ruleset's variants are asked for, and sent. */
function showVariants() {
  for (const label of document.querySelectorAll("[data-ruleset]")) {
    const isOther = label.getAttribute("data-ruleset") !== rules?.value;
    label.toggleAttribute("hidden", isOther);
    label.querySelector("select")?.toggleAttribute("disabled", isOther);
  }
}

rules?.addEventListener("change", showVariants);
addEventListener("pageshow", showVariants);
