import { element } from "../page.js";

/** @param {Element} list */
function mark(list) {
  list.classList.toggle("scrolls", list.scrollHeight - list.scrollTop - list.clientHeight > 16);
  list.classList.toggle("scrolls-across", list.scrollWidth - list.scrollLeft - list.clientWidth > 16);
}

/** Phones hide scroll bars, so a list is marked while it has more. Call the result after each drawing. */
export function watchScrolling() {
  const lasting = ["panel-area", "overview", "details", "explanation", "dialog"].map((id) => element(id));
  const markAll = () =>
    [
      ...lasting,
      ...element("toolbar").querySelectorAll(".menu"),
      ...element("details").querySelectorAll(".actions.list"),
    ].forEach(mark);
  const resizes = new ResizeObserver(markAll);
  for (const list of lasting) resizes.observe(list);
  // Neither of these bubbles.
  for (const event of ["scroll", "toggle"]) addEventListener(event, markAll, true);
  return () => requestAnimationFrame(markAll);
}
