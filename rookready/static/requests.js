// What happens when an htmx request fails. Left to itself, htmx swaps in any answer, even a proxy's empty 502.
// Here the control stays as it is and gets `data-failed`, and a notice offers to send the request again.
"use strict";

const POLL_TIMEOUT = "10s";
// The kinds of failure, the most pressing first: a save, a part that was asked for, and a page's own refresh.
const FAILURES = ["unsaved", "unloaded", "stale"];
const offline = document.getElementById("offline");
const failedRequests = new WeakMap();
const unsavedButtons = new Set();
let newCsrfToken;

const hasUnsaved = () => Boolean(document.querySelector('[data-failed="unsaved"]'));
const isPoll = (element) => /\bevery\b/.test(element.getAttribute("hx-trigger"));

function failureOf({ sourceElement, request }) {
  if (isPoll(sourceElement)) return "stale";
  // A preview is posted too, but by the panel that shows it.
  return request.method === "POST" && sourceElement.matches("form, button") ? "unsaved" : "unloaded";
}

function appsExplanation(text) {
  if (!text.includes("data-app-error")) return null;
  return new DOMParser().parseFromString(text, "text/html").querySelector("[data-app-error]")?.textContent;
}

function canBeSwappedIn({ request, response, text, select }) {
  const isWholePage = /^\s*<(!doctype|html)/i.test(text);
  if (isWholePage && !select) return false;
  if (response.status < 400 || response.status === 422) return true;
  // What is gone, or no longer open to the reader, makes way for the app's word on that.
  return request.method === "GET" && [403, 404].includes(response.status) && Boolean(appsExplanation(text));
}

function leadsToSignIn({ response }) {
  return response.headers.get("HX-Redirect")?.split("?")[0] === offline.dataset.signInPage;
}

function noteFailure(ctx, reason) {
  failedRequests.set(ctx.sourceElement, { request: ctx.request, reason });
  ctx.sourceElement.dataset.failed = failureOf(ctx);
  if (ctx.sourceElement.matches('button[data-failed="unsaved"]')) unsavedButtons.add(ctx.sourceElement);
  showFailures();
}

function forgetFailure(element) {
  delete element.dataset.failed;
  unsavedButtons.delete(element);
  showFailures();
}

// A search replaces the list that a button is in, and its unsaved press must not go with it.
function bringBackUnsavedButtons() {
  const shelf = document.querySelector("[data-keeps-unsaved]");
  for (const button of unsavedButtons) {
    if (button.isConnected || !shelf) continue;
    document.getElementById(button.id)?.remove();
    shelf.append(button);
    htmx.process(button);
  }
}

function showFailures() {
  bringBackUnsavedButtons();
  const element = FAILURES.map((kind) => document.querySelector(`[data-failed="${kind}"]`)).find(Boolean);
  offline.hidden = !element;
  if (!element) return;
  for (const part of offline.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(element.dataset.failed);
  }
  const reason = offline.querySelector("[data-reason]");
  const words = failedRequests.get(element)?.reason ?? reason.dataset.usual;
  if (reason.textContent !== words) reason.textContent = words; // or a screen reader repeats it with each poll
}

// A save goes again exactly as it was, so the server still knows which version its sender saw.
function sendAgain(element) {
  if (element.matches(".htmx-request")) return;
  const { method, action, body } = failedRequests.get(element).request;
  const values = element.dataset.failed === "unsaved" ? Object.fromEntries(body) : undefined;
  if (values && newCsrfToken) values.csrf_token = newCsrfToken;
  htmx.ajax(method, action, { source: element, values });
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (isPoll(ctx.sourceElement)) ctx.request.timeout = POLL_TIMEOUT;
});
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const mustStay = leadsToSignIn(ctx) && hasUnsaved();
  if (!mustStay && canBeSwappedIn(ctx)) return forgetFailure(ctx.sourceElement);
  event.preventDefault();
  noteFailure(ctx, mustStay ? offline.dataset.whenSignedOut : appsExplanation(ctx.text));
});
document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx) noteFailure(ctx, null);
});
document.addEventListener("htmx:after:swap", showFailures);

document.addEventListener("click", ({ target }) => {
  const id = target.dataset.sendAgain;
  if (id) sendAgain(document.getElementById(id));
  else if (id === "") document.querySelectorAll("[data-failed]").forEach(sendAgain);
});

// Signing in again changes the CSRF token. A tab that has stayed for its unsaved results gets the new one from the others.
if ("signedIn" in document.body.dataset) {
  const signIns = new BroadcastChannel("signed in");
  signIns.postMessage(document.querySelector("[name=csrf_token]")?.value);
  signIns.addEventListener("message", ({ data }) => {
    if (!data || !hasUnsaved()) return;
    newCsrfToken = data;
    for (const field of document.querySelectorAll("[name=csrf_token]")) field.value = data;
  });
}

addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
