/** @param {Element} list */
function mark(list) {
  list.classList.toggle("scrolls", list.scrollHeight - list.scrollTop - list.clientHeight > 16);
}

/** Phones hide scroll bars, so a list is marked while it has more below. Call the result after each drawing. */
export function watchScrolling() {
  const lists = document.querySelectorAll("#panel-area, #overview, #details, #explanation");
  const markAll = () => lists.forEach(mark);
  const resizes = new ResizeObserver(markAll);
  for (const list of lists) {
    list.addEventListener("scroll", markAll);
    resizes.observe(list);
  }
  return () => requestAnimationFrame(markAll);
}
