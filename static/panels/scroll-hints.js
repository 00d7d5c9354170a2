import { element } from "../page.js";

/** @param {Element[]} lists All are measured first, or each change would lay the page out again. */
function mark(lists) {
  const measured = lists.map((list) => ({
    list,
    below: list.scrollHeight - list.scrollTop - list.clientHeight,
    beside: list.scrollWidth - list.scrollLeft - list.clientWidth,
  }));
  for (const { list, below, beside } of measured) {
    list.classList.toggle("scrolls", below > 16);
    list.classList.toggle("scrolls-across", beside > 16);
  }
}

/** Phones hide scroll bars, so a list is marked while it has more. Call the result after each drawing. */
export function watchScrolling() {
  const lasting = ["panel-area", "overview", "details", "explanation", "dialog"].map((id) => element(id));
  const markAll = () =>
    mark([
      ...lasting,
      ...element("toolbar").querySelectorAll(".menu"),
      ...element("details").querySelectorAll(".actions.list"),
    ]);
  const resizes = new ResizeObserver(markAll);
  for (const list of lasting) resizes.observe(list);
  // Neither of these bubbles.
  for (const event of ["scroll", "toggle"]) addEventListener(event, markAll, true);
  return () => requestAnimationFrame(markAll);
}
