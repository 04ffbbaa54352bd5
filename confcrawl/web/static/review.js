// The review queue by keyboard.
"use strict";

const cases = [...document.querySelectorAll(".case")];
let isSent = false;

function goTo(one) {
  one?.focus({ preventScroll: true });
  one?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const current = document.activeElement.closest(".case");
  const step = { j: 1, k: -1 }[event.key];
  if (step) return goTo(cases[current ? cases.indexOf(current) + step : 0]);
  // A key that is held down must not settle readings that nobody has seen.
  const control = [...(current?.querySelectorAll("[data-key]") ?? [])].find((each) => each.dataset.key === event.key);
  if (control && !event.repeat && !isSent) {
    isSent = true;
    control.click();
  }
});
addEventListener("pageshow", () => (isSent = false));

goTo(cases.find((one) => `#${one.id}` === location.hash) ?? cases[0]);
