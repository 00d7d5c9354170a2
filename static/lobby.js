const picker = /** @type {HTMLInputElement} */ (document.getElementById("scenario-file"));

picker.addEventListener("change", () => picker.form?.requestSubmit());
