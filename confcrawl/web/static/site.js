// What only the reader's browser knows or can do. Every page works without it.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const plain = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[øłđħı]/g, (c) => "oldhi"["øłđħı".indexOf(c)]);

// Clocks. The words are those of wording.py.

// The reader's clock may be wrong, so the server's counts. It is noted as the page first loads, since
// going back to a page shows its old time again.
const skew = (() => {
  const served = document.body.dataset.now;
  if (!served) return 0;
  const known = history.state?.served === served ? history.state : { served, skew: Date.parse(served) - Date.now() };
  history.replaceState(known, "");
  return known.skew;
})();

function timeLeft(stamp, now) {
  if (stamp.length === 10) {
    // Only the day is known. It is over once it has ended everywhere, 36 hours after it began in UTC.
    if (now - Date.parse(stamp) >= 36 * 3600e3) return "closed";
    const days = Math.round((Date.parse(stamp) - Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())) / 86400e3);
    return days > 0 ? count(days, "day") : days ? "yesterday" : "today";
  }
  const span = Date.parse(stamp) - now;
  const [hours, minutes] = [Math.floor(span / 3600e3), Math.floor(span / 60e3) % 60];
  if (span <= 0) return "closed";
  if (hours >= 48) return count(Math.floor(hours / 24), "day");
  return hours ? `${hours}h ${String(minutes).padStart(2, "0")}m` : `${minutes} min`;
}

function ago(stamp, now) {
  const minutes = Math.floor((now - Date.parse(stamp)) / 60e3);
  if (minutes < 1) return "just now";
  for (const [size, unit, upTo] of [[1, "minute", 60], [60, "hour", 48], [1440, "day", 60], [43200, "month", 24]]) {
    if (minutes / size < upTo) return `${count(Math.floor(minutes / size), unit)} ago`;
  }
  return `${Math.floor(minutes / 525600)} years ago`;
}

function tick() {
  const now = new Date(Date.now() + skew);
  for (const time of all("time[data-ago]")) time.textContent = ago(time.dateTime, now);
  for (const time of all("time[data-left]")) {
    time.textContent = timeLeft(time.dateTime, now);
    if (time.textContent === "closed") time.closest("li").classList.add("over");
  }
}
tick();
setInterval(tick, 20e3);

const ownTime = new Intl.DateTimeFormat("en-GB", {
  weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit",
});
const ownZone = ownTime.resolvedOptions().timeZone?.split("/").pop().replaceAll("_", " ");
for (const time of all("time[data-local]")) {
  const text = ownTime.format(new Date(time.dateTime)).replace("Sept", "Sep").replace(/^(\w+),/, "$1");
  time.textContent = `${text} your time${ownZone ? ` (${ownZone})` : ""}`;
  time.parentElement.hidden = false;
}

// Menus.

document.addEventListener("click", (event) => {
  for (const menu of all(".menu[open]")) menu.open = menu.contains(event.target);
});
document.addEventListener("keydown", (event) => {
  for (const menu of event.key === "Escape" ? all(".menu[open]") : []) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
for (const sieve of all("[data-sieve]")) {
  sieve.hidden = false;
  sieve.addEventListener("input", () => {
    for (const option of all("a", sieve.parentElement)) {
      option.hidden = !plain(option.firstChild.textContent).includes(plain(sieve.value.trim()));
    }
  });
}
for (const address of all("[data-address]")) {
  const button = address.nextElementSibling;
  address.value = new URL(address.value, location.href);
  address.addEventListener("focus", () => address.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(address.value);
    button.textContent = "Copied";
  });
}

// A static site has no server to search, so its list of all editions is sifted here.

document.querySelector(".search")?.removeAttribute("hidden");
const searchable = document.querySelector("[data-searchable]");
const wanted = new URLSearchParams(location.search).get("q")?.trim();
if (searchable && wanted) {
  const withYears = plain(wanted).replace(/(?<=\p{L}{3})['’ ]?(?:20)?([23]\d)\b/gu, " 20$1");
  const words = withYears.split(/\s+/).map((word) => word.replace(/[^\p{L}\p{N}]+/gu, " ").trim());
  const found = [...searchable.children].filter((entry) => {
    const text = plain(` ${entry.querySelector(".about").textContent} ${entry.dataset.words}`);
    return words.every((word) => text.replace(/[^\p{L}\p{N}]+/gu, " ").includes(` ${word}`));
  });
  searchable.replaceChildren(...found);
  searchable.hidden = !found.length;
  document.querySelector("[name=q]").value = wanted;
  document.querySelector(".count").firstChild.textContent = `Search for “${wanted}” `;
  document.querySelector(".count small").textContent = count(found.length, "edition");
}

// The maintainer's pages.

for (const lock of all(".lock input")) {
  const [box, wasLocked] = [lock.closest("div").firstElementChild, lock.checked];
  const unticked = lock.parentElement.previousElementSibling;
  box.addEventListener("input", () => (lock.checked = unticked.disabled && (wasLocked || box.value !== box.defaultValue)));
  lock.addEventListener("change", () => (unticked.disabled = lock.checked));
}
document.querySelector("[aria-invalid]")?.focus();

async function watch(job) {
  try {
    const answer = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(answer, "text/html").querySelector("#job[data-running]");
    if (!fresh) return location.reload();
    if (fresh.textContent !== job.textContent) job.replaceChildren(...fresh.children);
  } catch {
    // The server may be restarting, so ask again.
  }
  setTimeout(watch, 500, job);
}
all("#job[data-running]").forEach(watch);
