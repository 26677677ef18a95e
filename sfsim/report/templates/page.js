"use strict";
const LONGEST_IN_FULL = 12;
const LONGEST_IN_A_FOLD = 50;
const words = new Intl.Collator(undefined, { numeric: true });

function sortBy(table, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const isNumeric = heading.classList.contains("number");
  const rows = [...table.tBodies[0].rows].sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[heading.cellIndex]);
    const emptyLast = a.classList.contains("empty") - b.classList.contains("empty");
    const order = isNumeric
      ? a.dataset.value - b.dataset.value
      : words.compare(a.textContent, b.textContent);
    return emptyLast || sign * order || 0;
  });
  table.tBodies[0].append(...rows);
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

// A button that sets and clears a class of the table, which starts with it.
function addSwitch(table, name, whenOn, whenOff, className) {
  const button = Object.assign(document.createElement("button"), { className });
  const toggle = () => (button.textContent = table.classList.toggle(name) ? whenOn : whenOff);
  button.addEventListener("click", toggle);
  table.closest(".table").append(button);
  toggle();
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.tHead.rows[0].cells) {
    heading.addEventListener("click", () => sortBy(table, heading));
  }
  const rows = table.tBodies[0].rows.length;
  if (rows > (table.closest("details") ? LONGEST_IN_A_FOLD : LONGEST_IN_FULL)) {
    addSwitch(table, "short", `Show all ${rows} rows`, "Show fewer", "more");
  }
  if (table.querySelector(".extra")) {
    addSwitch(table, "brief", "Show all columns", "Show fewer columns", "more columns");
  }
}
