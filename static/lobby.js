const picker = /** @type {HTMLInputElement | null} */ (document.getElementById("scenario-file"));
const home = /** @type {HTMLAnchorElement} */ (document.querySelector(".brand"));

picker?.addEventListener("change", () => picker.form?.requestSubmit());

// Back may bring the page out of the browser's memory. A reload would send a refused form again.
addEventListener("pageshow", ({ persisted }) => persisted && location.replace(home.href));

for (const button of document.querySelectorAll("[data-confirm]")) {
  const question = button.getAttribute("data-confirm") ?? "";
  button.addEventListener("click", (event) => confirm(question) || event.preventDefault());
}
