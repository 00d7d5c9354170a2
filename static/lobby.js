const picker = /** @type {HTMLInputElement} */ (document.getElementById("scenario-file"));

picker.addEventListener("change", () => picker.form?.requestSubmit());

for (const button of document.querySelectorAll("[data-confirm]")) {
  const question = button.getAttribute("data-confirm") ?? "";
  button.addEventListener("click", (event) => confirm(question) || event.preventDefault());
}
