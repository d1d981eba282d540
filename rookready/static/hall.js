// Comforts in the hall: results from the keyboard, and a projector that shows everyone. The pages work without them.
"use strict";

const KEYS = { 1: "1-0", 0: "0-1", "=": "1/2-1/2", 5: "1/2-1/2", d: "1/2-1/2", "+": "+/-", "-": "-/+" };
const boards = [...document.querySelectorAll(".board")];
const news = document.getElementById("news");
const typed = [];

function focusAfter(board) {
  const next = boards[boards.indexOf(board) + 1] ?? document.querySelector("#next-step .primary");
  next?.focus();
}

function send(board, value) {
  const button = Object.assign(document.createElement("button"), { name: "result", value, hidden: true });
  board.append(button);
  board.requestSubmit(button);
}

// Someone typing from paper isn't watching, so a key never replaces a result that came from elsewhere.
function type(board, value) {
  const before = board.querySelector("[data-result]")?.dataset.result;
  if (before === value) return focusAfter(board);
  if (before !== "none" && !board.querySelector("[data-undo]")) {
    board.elements.version.value = 0; // which the server answers as a conflict
    return send(board, value);
  }
  typed.push({ board, before });
  send(board, value);
  focusAfter(board);
}

async function undoTyping() {
  const { board, before } = typed.pop();
  board.focus();
  while (board.matches(".htmx-request")) await new Promise((resolve) => setTimeout(resolve, 20));
  if (board.querySelector("[data-undo]")) send(board, before);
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
    if (key === "Backspace" && typed.length) undoTyping();
    else if (board && key in KEYS && !event.repeat) type(board, KEYS[key]);
    else if (board && key === "ArrowDown") focusAfter(board);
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
