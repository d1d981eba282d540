// Comforts in the hall: results from the keyboard, and a projector that shows everyone. The pages work without them.
"use strict";

const KEYS = { 1: "1-0", 0: "0-1", "=": "1/2-1/2", 5: "1/2-1/2", d: "1/2-1/2", "+": "+/-", "-": "-/+" };
const boards = [...document.querySelectorAll(".board")];
const news = document.getElementById("news");
const typedOn = [];

function focusAfter(board) {
  const next = boards[boards.indexOf(board) + 1] ?? document.querySelector("#next-step .primary");
  next?.focus();
}

function press(board, selector) {
  const button = board?.querySelector(selector);
  if (button) board.requestSubmit(button);
  return Boolean(button);
}

if (boards.length) {
  boards[0].tabIndex = 0;
  if (matchMedia("(hover: hover)").matches && !location.hash) {
    const open = boards.find((board) => board.querySelector("[data-open]"));
    open?.focus({ preventScroll: open === boards[0] });
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select")) return;
    const board = target.closest(".board");
    if (key === "Backspace" && typedOn.length) {
      const last = typedOn.at(-1);
      last.focus();
      if (!last.matches(".htmx-request") && press(last, "[data-undo]")) typedOn.pop();
    } else if (board && key in KEYS && !event.repeat) {
      press(board, `[name=result][value="${KEYS[key]}"]`);
      typedOn.push(board);
      focusAfter(board);
    } else if (board && key === "ArrowDown") focusAfter(board);
    else if (board && key === "ArrowUp") boards[boards.indexOf(board) - 1]?.focus();
    else return;
    event.preventDefault();
  });

  // News that was asked for before a save would draw the board as it was.
  document.addEventListener("htmx:before:request", (event) => {
    if (event.target.matches(".board")) {
      delete event.target.dataset.unsaved;
      htmx.trigger(news, "htmx:abort");
    } else if (event.target === news && document.querySelector(".board.htmx-request")) event.preventDefault();
  });
  document.addEventListener("htmx:error", ({ target }) => {
    if (target.matches?.(".board")) target.dataset.unsaved = "yes";
  });
  document.addEventListener("htmx:finally:request", ({ target }) => {
    if (target.matches?.(".board")) setTimeout(() => htmx.trigger(news, "saved"), 300);
  });
}

if (document.querySelector("[data-scrolls-itself]") && matchMedia("(width >= 56rem)").matches) {
  const turnPage = setInterval(() => {
    const isAtEnd = innerHeight + scrollY >= document.documentElement.scrollHeight - 2;
    scrollTo({ top: isAtEnd ? 0 : scrollY + innerHeight * 0.85 });
  }, 12000);
  for (const name of ["wheel", "touchstart"]) addEventListener(name, () => clearInterval(turnPage));
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
