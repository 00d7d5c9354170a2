import { html, render } from "./vendor/lit-html/lit-html.js";

/**
 * @typedef {object} Question
 * @property {string} name
 * @property {string} label
 * @property {[string, string][]} options With none, the answer is typed.
 * @property {string} default
 * @property {"text" | "number"} typed
 * @property {[string, string[]] | null} shown_if Another question, and the answers that call for this one.
 * @property {number} width
 *
 * @typedef {{title: string, questions: Question[], notes: string[], more_files: string}} Asking
 */

const MOST_FILES = 5000;
const MOST_FAULTS = 50;
const NOT_THROUGH = "That did not get through. Check the connection, and that the files are not too large.";

/**
 * A dropped file, or those in a dropped folder, each named by its path.
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<File>}
 */
async function* filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    yield new File([file], entry.fullPath.slice(1));
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} A few at a time. */
  const more = () => new Promise((...ends) => reader.readEntries(...ends));
  for (let entries = await more(); entries.length; entries = await more())
    for (const inner of entries) if (!inner.name.startsWith(".")) yield* filesIn(inner);
}

/** @param {DataTransfer} dropped It is emptied once the event is over, so it is read before any waiting. */
async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  const found = [];
  for (const entry of entries)
    for await (const file of filesIn(entry)) if (found.push(file) > MOST_FILES) return found;
  return found;
}

/** @param {Question} question */
function field({ name, label, options, default: usual, typed, width }) {
  const choices = options.map(
    ([value, words]) => html`<option value=${value} ?selected=${value === usual}>${words}</option>`,
  );
  const input = options.length
    ? html`<select name=${name}>${choices}</select>`
    : typed === "number"
      ? html`<input name=${name} value=${usual} type="number" inputmode="numeric" min="1" max="9999">`
      : html`<input name=${name} value=${usual} placeholder="Name" maxlength="80" autocomplete="off">`;
  return html`<label class="width-${width}"><span>${label}</span>${input}</label>`;
}

/**
 * The lobby's Open a file, by its button or by dropping files anywhere on the page.
 * @param {HTMLInputElement} picker
 * @param {() => Record<string, string | undefined>} picked Answers that the lobby has already been given.
 */
export function openFilesFrom(picker, picked) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "opening";
  dialog.setAttribute("aria-labelledby", "opening-title");
  let sending = new AbortController();
  dialog.addEventListener("close", () => dialog.open || sending.abort());

  /** @type {(title: string, content: unknown, closing?: string) => void} */
  function show(title, content, closing = "Cancel") {
    const close = html`<button class="button" @click=${() => dialog.close()}>${closing}</button>`;
    render(html`<h2 id="opening-title">${title}</h2>${content}${close}`, dialog);
    if (!dialog.open) dialog.showModal();
    /** @type {HTMLElement} */ (dialog.querySelector("select, button")).focus();
  }

  /** @param {string[]} faults */
  function refuse(faults) {
    const more = faults.length > MOST_FAULTS ? [`…and ${faults.length - MOST_FAULTS} more.`] : [];
    const lines = [...faults.slice(0, MOST_FAULTS), ...more].map((fault) => html`<li>${fault}</li>`);
    show("That could not be opened", html`<ul role="alert">${lines}</ul>`, "Close");
  }

  /**
   * @param {Asking} asking
   * @param {FormData} body
   */
  function ask({ title, questions, notes, more_files }, body) {
    /** @param {SubmitEvent} event */
    const answer = (event) => {
      event.preventDefault();
      for (const [name, value] of new FormData(/** @type {HTMLFormElement} */ (event.target)))
        body.set(name, value);
      send(body);
    };
    /** @param {Event} event */
    const addFiles = ({ target }) => {
      for (const file of /** @type {HTMLInputElement} */ (target).files ?? []) body.append("file", file);
      send(body);
    };
    const showThoseCalledFor = () => {
      const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
      const answers = new FormData(form);
      for (const { name, shown_if } of questions)
        if (shown_if) {
          const input = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
          input.disabled = !shown_if[1].includes(String(answers.get(shown_if[0])));
          input.closest("label")?.toggleAttribute("hidden", input.disabled);
        }
    };
    const adding = html`<label class="button">${more_files}
      <input class="unseen" type="file" multiple @change=${addFiles}></label>`;
    show(
      title,
      html`${notes.map((note) => html`<p class="quiet">${note}</p>`)}${more_files ? adding : ""}
        <form @submit=${answer} @change=${showThoseCalledFor}>
          ${questions.map((it) => field({ ...it, default: picked()[it.name] || it.default }))}
          <button class="button primary">Open</button>
        </form>`,
    );
    showThoseCalledFor();
  }

  /** @param {FormData} body */
  async function send(body) {
    sending.abort();
    sending = new AbortController();
    const { signal } = sending;
    show("Opening…", "");
    const request = { method: "POST", body, headers: { Accept: "application/json" }, signal };
    const reply = await fetch(picker.form?.action ?? "", request)
      .then((response) => response.json())
      .catch(() => ({ faults: [NOT_THROUGH] }));
    if (signal.aborted) return;
    if (reply.link) location.assign(reply.link);
    else if (reply.questions) ask(reply, body);
    else refuse(reply.faults);
  }

  /** @param {File[]} files */
  function open(files) {
    if (files.length > MOST_FILES)
      return refuse([`That is more than ${MOST_FILES} files. Choose a smaller folder.`]);
    const body = new FormData();
    for (const file of files) body.append("file", file);
    return send(body);
  }

  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // So that the same file can be chosen again once it is mended.
    if (files.length) open(files);
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("takes-drop");
  });
  addEventListener(
    "dragleave",
    ({ relatedTarget }) => relatedTarget || document.body.classList.remove("takes-drop"),
  );
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.remove("takes-drop");
    droppedFiles(event.dataTransfer).then(open, () => refuse(["That folder could not be read."]));
  });
}
