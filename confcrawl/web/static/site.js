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
    if (time.textContent === "closed" && !time.parentElement.hidden) moveOn(time.closest("li"));
  }
}

// Show an entry's next deadline in the place of one that has passed, if the page holds another.
function moveOn(entry) {
  if (!entry.querySelector(":scope > .left[hidden]")) return entry.classList.add("over");
  for (const part of [".left", ".due"]) {
    entry.querySelector(part).remove();
    entry.querySelector(part).hidden = false;
  }
  const days = (Date.parse(entry.querySelector(".left time")?.dateTime) - Date.now()) / 86400e3;
  entry.className = `entry ${days >= 30 ? "far" : days >= 7 ? "soon" : "near"}`;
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

for (const choice of all("[data-steps]")) {
  choice.parentElement.hidden = false;
  choice.addEventListener("change", () => {
    for (const box of all("[data-address]", choice.closest(".sheet"))) {
      const address = new URL(box.value);
      if (choice.value) address.searchParams.set("steps", choice.value);
      else address.searchParams.delete("steps");
      box.value = box.closest(".feed").querySelector("a").href = address;
      box.nextElementSibling.textContent = "Copy";
    }
  });
}

// A static site has no server to search, so its list of all editions is sifted here.

document.querySelector(".search")?.removeAttribute("hidden");
const searchable = document.querySelector("[data-searchable]");
const wanted = new URLSearchParams(location.search).get("q")?.trim();
const wordsOf = (text) => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const FILLER = /\b(calls? for papers|cfps?|deadlines?|conferences?|submissions?|due|dates?)\b/g; // as in search.py

function showOnly(entries, heading) {
  searchable.replaceChildren(...entries);
  searchable.hidden = !entries.length;
  document.querySelector("#nothing").hidden = entries.length > 0;
  document.querySelector(".count").firstChild.textContent = `${heading} `;
  document.querySelector(".count small").textContent = count(entries.length, "edition");
}

function isOneTypoApart(one, other) {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const [a, b] = [one.slice(same), other.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a[1] + a[0] + a.slice(2) === b;
}

function search(query, forgivesTypos) {
  const withYears = plain(query).replace(/(?<=\p{L}{3})['’ ]?(?:20)?([23]\d)\b/gu, " 20$1");
  const telling = wordsOf(withYears.replace(FILLER, " "));
  const words = telling.length ? telling : wordsOf(withYears);
  const name = words.filter((word) => !/^20\d\d$/.test(word)).join("");
  const scored = [...searchable.children].map((entry) => {
    const acronym = wordsOf(entry.dataset.acronym).join("");
    const text = ` ${wordsOf(`${entry.querySelector(".about").textContent} ${entry.dataset.words}`).join(" ")} `;
    const isInAcronym = (word) =>
      (word.length > 1 && (acronym.startsWith(word) || acronym.endsWith(word))) ||
      (forgivesTypos && word.length > 3 && isOneTypoApart(word, acronym));
    // A short word must be whole, or "us" would find every "usability".
    const isInText = (word) => text.includes(word.length > 3 ? ` ${word}` : ` ${word} `) || (/[\u3041-\ud7af]/.test(word) && text.includes(word));
    const matches = words.every((word) => isInText(word) || isInAcronym(word) || (name === acronym && name.includes(word)));
    return { entry, score: matches && words.length ? 1 + (name === acronym) + words.some(isInAcronym) : 0 };
  });
  return scored.filter(({ score }) => score).sort((one, other) => other.score - one.score).map(({ entry }) => entry);
}

if (searchable && wanted) {
  const exact = search(wanted, false);
  showOnly(exact.length ? exact : search(wanted, true), `Search for “${wanted}”`);
  document.querySelector("[name=q]").value = wanted;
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
