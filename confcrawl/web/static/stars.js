// Stars. They are kept in this browser and in the address of the starred list, and nowhere else.
// This file follows site.js, and uses its helpers.
"use strict";

const MOST_STARS = 100; // as many as an address may have
const starsTab = document.querySelector("[data-stars-tab]");
const starsKey = `confcrawl stars ${new URL(document.querySelector(".brand").href).pathname.replace(/[^/]*$/, "")}`;
const inAddress = new URLSearchParams(location.search).getAll("series");

// A star is the id of any edition of its series. A button lists them all, the earliest last.
const idsOf = (button) => JSON.parse(button.dataset.star);

function storedStars() {
  try {
    return JSON.parse(localStorage.getItem(starsKey)).filter((id) => typeof id === "string");
  } catch {
    return []; // there are none yet, or the browser allows no storage
  }
}
let stars = storedStars();
const isOwnList = () => inAddress.length === stars.length && inAddress.every((id) => stars.includes(id));

function listAddress(base) {
  const address = new URL(base, location.href);
  address.searchParams.delete("series");
  address.searchParams.delete("page");
  for (const id of stars) address.searchParams.append("series", id);
  return address;
}

function keepStars(ids) {
  const wasOwnList = inAddress.length && isOwnList();
  stars = [...new Set(ids)].slice(-MOST_STARS);
  try {
    localStorage.setItem(starsKey, JSON.stringify(stars));
  } catch {
    // They then last as long as this page, and in the address of the list.
  }
  if (wasOwnList) location.replace(listAddress(location.href));
  else showStars();
}

function showStars() {
  for (const button of all("[data-star]")) {
    button.hidden = false;
    button.setAttribute("aria-pressed", idsOf(button).some((id) => stars.includes(id)));
  }
  if (starsTab) {
    starsTab.hidden = !stars.length;
    starsTab.href = listAddress(starsTab.dataset.starsTab);
    starsTab.querySelector("small").textContent = stars.length;
    if (stars.length && isOwnList()) starsTab.setAttribute("aria-current", "page");
  }
  const adopt = document.querySelector("[data-adopt]");
  if (adopt) adopt.hidden = inAddress.every((id) => stars.includes(id));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-star]");
  if (button) {
    const others = stars.filter((id) => !idsOf(button).includes(id));
    keepStars(others.length < stars.length ? others : [...stars, idsOf(button).at(-1)]);
  } else if (event.target.closest("[data-adopt]")) {
    keepStars([...stars, ...inAddress]);
  }
});
for (const change of ["storage", "pageshow"]) {
  addEventListener(change, () => {
    stars = storedStars();
    showStars();
  });
}

// A static site has no server, so its list of all editions is narrowed here, to one for each series.

if (searchable && inAddress.length) {
  const bySeries = Map.groupBy(searchable.children, (entry) => entry.querySelector("[data-star]").dataset.star);
  const chosen = [...bySeries]
    .filter(([ids]) => JSON.parse(ids).some((id) => inAddress.includes(id)))
    .map(([, entries]) => entries.findLast((entry) => !entry.matches(".over")) ?? entries[0]);
  const due = (entry) => (!entry.matches(".over") && entry.querySelector("[data-left]")?.dateTime) || "later";
  showOnly(chosen.sort((one, other) => due(one).localeCompare(due(other))), "Starred conferences");
  document.querySelector(".tabs [aria-current]").removeAttribute("aria-current");
  offerFiles(chosen.map((entry) => entry.querySelector("h2 a")));
}
showStars();

function offerFiles(links) {
  const sheet = document.querySelector("#starred-feeds").content.cloneNode(true);
  const fileOf = (link, ending) => link.href.replace(/html$/, ending);
  const row = sheet.querySelector("li");
  row.replaceWith(
    ...links.map((link) => {
      const copy = row.cloneNode(true);
      copy.querySelector("b").textContent = link.textContent.replace(/ \d{4}$/, "");
      for (const file of all("a", copy)) file.href = fileOf(link, file.dataset.ending);
      return copy;
    }),
  );
  sheet.querySelector("[data-download=ics]").addEventListener("click", async () => {
    const files = await Promise.all(links.map(async (link) => (await fetch(fileOf(link, "ics"))).text()));
    const events = files.flatMap((text) => text.match(/^BEGIN:VEVENT\r\n[^]*?^END:VEVENT\r\n/gm) ?? []);
    const head = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//confcrawl//Conference deadlines//EN\r\n";
    save("starred.ics", "text/calendar", [head, ...events, "END:VCALENDAR\r\n"]);
  });
  sheet.querySelector("[data-download=opml]").addEventListener("click", () => {
    const opml = new DOMParser().parseFromString('<opml version="2.0"><head/><body/></opml>', "text/xml");
    for (const link of links) {
      const feed = opml.querySelector("body").appendChild(opml.createElement("outline"));
      feed.setAttribute("type", "rss");
      feed.setAttribute("text", link.textContent);
      feed.setAttribute("xmlUrl", fileOf(link, "atom"));
    }
    save("starred.opml", "text/x-opml", [new XMLSerializer().serializeToString(opml)]);
  });
  document.querySelector(".subscribe .sheet").replaceChildren(sheet);
}

function save(name, type, parts) {
  Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob(parts, { type })) }).click();
}
