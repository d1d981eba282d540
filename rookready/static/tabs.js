// A row of tabs that doesn't fit slides sideways. This shows its current tab, and marks the ends that hide others.
"use strict";

const watchedTabs = new WeakSet();

function markHiddenTabs(row) {
  row.classList.toggle("more-before", row.scrollLeft > 4);
  row.classList.toggle("more-after", row.scrollWidth - row.clientWidth - row.scrollLeft > 4);
}

function placeTabs(row) {
  const current = row.querySelector("[aria-current]");
  if (current) row.scrollLeft = current.offsetLeft - (row.clientWidth - current.offsetWidth) / 2;
  markHiddenTabs(row);
}

// It is told of each row once at first, and again when the phone is turned.
const tabWidths = new ResizeObserver((changes) => changes.forEach(({ target }) => placeTabs(target)));

function watchTabs() {
  for (const row of document.querySelectorAll(".tabs")) {
    if (watchedTabs.has(row)) continue;
    watchedTabs.add(row);
    tabWidths.observe(row);
    row.addEventListener("scroll", () => markHiddenTabs(row));
    row.addEventListener("click", ({ target, clientX }) => {
      if (target !== row) return; // a tab, and not one of the row's own arrows
      const half = row.clientWidth / 2;
      const isLeftArrow = clientX < row.getBoundingClientRect().left + half;
      row.scrollBy({ left: isLeftArrow ? -half : half, behavior: "smooth" });
    });
  }
}

watchTabs();
document.addEventListener("htmx:after:swap", watchTabs);
document.fonts.ready.then(() => document.querySelectorAll(".tabs").forEach(placeTabs));
