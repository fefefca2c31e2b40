// Keeps a page up to date, and posts its forms. The server draws everything; this only swaps the parts that changed.
import { post } from "./post.js";
import { setClock, showTimes } from "./times.js";

const POLL_MS = 2000;
const HIDDEN_POLL_MS = 15000;
// A click that was aimed before a button appeared or moved must not land on it.
const ARMING_MS = 800;
const NOTICE_MS = 5000;

const byId = (id) => document.getElementById(id);
const title = document.title;
const drawn = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.outerHTML]));
let posts = 0;
const posting = new Set();
let pollTimer, noticeTimer, armingTimer;

function arm() {
  const buttons = [...document.querySelectorAll("[data-arms]")];
  if (buttons.includes(document.activeElement)) document.activeElement.closest("[tabindex]").focus({ preventScroll: true });
  buttons.forEach((button) => (button.disabled = true));
  clearTimeout(armingTimer);
  armingTimer = setTimeout(() => buttons.forEach((button) => (button.disabled = false)), ARMING_MS);
}

function replace(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  drawn.set(fresh.id, fresh.outerHTML);
  old.replaceWith(fresh);
  for (const kept of old.querySelectorAll("details[id], input[id]")) {
    const property = kept.tagName === "DETAILS" ? "open" : "value";
    if (byId(kept.id)) byId(kept.id)[property] = kept[property];
  }
  if (focused) {
    const same = byId(focused.id) ?? [...fresh.querySelectorAll("a")].find((link) => link.href === focused.href);
    (same && !same.disabled ? same : fresh.closest("[tabindex]")).focus({ preventScroll: true });
  }
  showTimes(fresh);
}

function follow(page) {
  setClock(Number(page.body.dataset.now));
  if (page.body.dataset.address) {
    document.body.dataset.poll = page.body.dataset.address;
    if (!location.href.endsWith(page.body.dataset.address)) history.replaceState(null, "", page.body.dataset.address);
  }
  const waiting = byId("waiting").textContent;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

function apply(page) {
  const button = document.querySelector("[data-arms]");
  const top = button?.getBoundingClientRect().top;
  for (const fresh of page.querySelectorAll("[data-part]")) {
    if (byId(fresh.id) && drawn.get(fresh.id) !== fresh.outerHTML) replace(byId(fresh.id), fresh);
  }
  if (document.querySelector("[data-arms]") !== button || button?.getBoundingClientRect().top !== top) arm();
  follow(page);
}

function tell(text, failed) {
  clearTimeout(noticeTimer);
  Object.assign(byId("notice"), { textContent: text, className: `toast ${failed ? "bad" : "good"}` });
  if (!failed) noticeTimer = setTimeout(() => (byId("notice").textContent = ""), NOTICE_MS);
}

async function pageOf(response) {
  if (response.status === 401) location.reload();
  const text = await response.text();
  if (response.headers.get("Content-Type")?.includes("json")) throw new Error(JSON.parse(text).error);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("notice")) throw new Error(`The gateway answered with status ${response.status}.`);
  return page;
}

async function poll() {
  const before = posts;
  const address = document.body.dataset.poll;
  try {
    const page = await pageOf(await fetch(address, { signal: AbortSignal.timeout(10000) }));
    const overtaken = before !== posts || posting.size || address !== document.body.dataset.poll;
    if (!overtaken) apply(page);
    byId("offline").hidden = true;
  } catch {
    byId("offline").hidden = false;
  }
  pollAfter(document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}

function pollAfter(delay) {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, delay);
}

function selectLine(editor, number) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
}

async function submit(event) {
  const { target: form, submitter: button } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  if (posting.has(form) || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const fields = new FormData(form, button);
  const editor = form.querySelector("[data-draft]");
  posting.add(form);
  button.ariaBusy = "true";
  try {
    const response = await post(form.getAttribute("action"), fields);
    const page = await pageOf(response);
    const line = Number(page.querySelector("[data-line]")?.dataset.line);
    tell(page.getElementById("notice").textContent, !response.ok);
    apply(page);
    if (editor && line) selectLine(editor, line);
    if (response.ok && "saves" in button.dataset) editor.defaultValue = fields.get(editor.name);
  } catch (error) {
    tell(error instanceof TypeError ? "The gateway did not answer, so this may not have happened." : error.message, true);
  } finally {
    posts += 1;
    posting.delete(form);
    button.ariaBusy = null;
  }
}

document.addEventListener("submit", submit);
document.addEventListener("input", ({ target }) => {
  // An answer about other text would mislead.
  for (const answer of target.form?.querySelectorAll("[aria-live] > [data-part]") ?? []) {
    answer.replaceChildren();
    drawn.set(answer.id, answer.outerHTML);
  }
});
document.addEventListener("visibilitychange", () => document.hidden || pollAfter(0));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") tell("");
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && "enterSubmits" in event.target.dataset) {
    event.preventDefault();
    event.target.form.querySelector("button").click();
  }
});
addEventListener("beforeunload", (event) => {
  const editor = document.querySelector("[data-draft]");
  if (editor && editor.value !== editor.defaultValue) event.preventDefault();
});
byId("notice").addEventListener("click", () => tell(""));

follow(document);
showTimes(document);
arm();
pollAfter(POLL_MS);
