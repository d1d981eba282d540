// Small comforts. Every page works without them.
"use strict";

for (const element of document.querySelectorAll(".needs-script")) element.hidden = false;

const zone = document.querySelector("[data-guess-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some((option) => option.value === ownZone)) zone.value = ownZone;

document.querySelector("[aria-invalid='true']")?.focus();

// Signing out in one tab takes the others off their pages, which may show private details. A tab with unsent results stays.
const signOuts = new BroadcastChannel("signed out");
const signInPage = document.querySelector("[data-signed-out]")?.dataset.signedOut;
if (signInPage) {
  sessionStorage.clear(); // browsers ignore Clear-Site-Data on plain HTTP
  signOuts.postMessage(signInPage);
}
signOuts.addEventListener("message", ({ data }) => {
  sessionStorage.clear();
  const hasUnsent = document.querySelector('[data-failed="unsaved"], .board.htmx-request');
  if ("signedIn" in document.body.dataset && !hasUnsent) location.replace(data);
});

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.narrows) return;
  const words = folded(target.value).split(/\s+/);
  for (const item of document.querySelectorAll(target.dataset.narrows)) {
    item.hidden = !words.every((word) => folded(item.dataset.words ?? item.textContent).includes(word));
  }
});

function closeMenusAwayFrom(element) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(element)) menu.open = false;
  }
}

document.addEventListener("focusin", ({ target }) => closeMenusAwayFrom(target));

// An address can name a part of the page that isn't shown. The link to that part has its id.
function followAnchor() {
  const link = document.getElementById(location.hash.slice(1));
  if (link?.matches("a[data-stands-in]")) location.replace(link.href + location.hash);
}
followAnchor();
window.addEventListener("hashchange", followAnchor);

document.addEventListener("click", async ({ target }) => {
  closeMenusAwayFrom(target);
  if (target.dataset.copy) {
    const source = document.getElementById(target.dataset.copy);
    source.select();
    // The clipboard API needs HTTPS, which a laptop in the hall doesn't have.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
    else document.execCommand("copy");
    target.textContent = document.body.dataset.copied;
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  if (key === "Enter" && target.dataset.narrows) event.preventDefault();
  if (!target.matches(".marker")) return;
  const markers = [...target.parentElement.querySelectorAll(".marker")];
  const here = markers.indexOf(target);
  const next = markers[{ ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: markers.length - 1 }[key]];
  if (next) {
    event.preventDefault();
    target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }
});

// A second tap on a slow connection must not record a game twice.
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post" || event.target.matches("[hx-post]")) return;
  if (event.target.dataset.sent) event.preventDefault();
  event.target.dataset.sent = "yes";
  setTimeout(() => delete event.target.dataset.sent, 8000);
});
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-sent]")) delete form.dataset.sent;
});

// A tick outlasts searching, sorting and paging, which replace the list that it is in, and going away and Back.
const ticksKey = `ticks ${location.pathname}`;
const keptTicks = new Set(ticksAtFirst());

function ticksAtFirst() {
  const list = document.querySelector("[data-ticked]");
  if (!list) return [];
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const stored = isReturn ? sessionStorage.getItem(ticksKey) : null;
  return (stored ?? list.dataset.ticked).split(" ").filter(Boolean);
}

function showTicks() {
  if (!document.querySelector("[data-ticked]")) return;
  sessionStorage.setItem(ticksKey, [...keptTicks].join(" "));
  for (const box of document.querySelectorAll("[data-kept-tick]")) box.checked = keptTicks.has(box.value);
  const clear = document.querySelector("[data-clear-ticks]");
  if (!clear) return;
  clear.hidden = keptTicks.size === 0;
  clear.querySelector("[data-tick-count]").textContent = keptTicks.size;
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-kept-tick]")) return;
  if (target.checked) keptTicks.add(target.value);
  else keptTicks.delete(target.value);
  showTicks();
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-clear-ticks]")) return;
  keptTicks.clear();
  showTicks();
});
document.addEventListener("htmx:after:swap", showTicks);
window.addEventListener("pageshow", showTicks);
document.addEventListener("formdata", ({ target, formData }) => {
  const box = document.querySelector(`[data-kept-tick][form="${target.getAttribute("id")}"]`);
  if (!box) return;
  for (const value of keptTicks) {
    if (!formData.getAll(box.name).includes(value)) formData.append(box.name, value);
  }
});
