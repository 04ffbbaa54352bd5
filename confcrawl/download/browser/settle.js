// Runs before a page's own scripts, and tells the tab when they have finished building it.
(() => {
  const QUIET_MS = 200; // with no change to the text
  const LONGEST_TIMER_MS = 3000; // longer ones are slide shows and time-outs
  const MAX_SCROLLS = 8;
  const POLL_MS = 50;

  const now = performance.now.bind(performance);
  let lastChange = 0;
  new MutationObserver(() => {
    lastChange = now();
  }).observe(document, { childList: true, characterData: true, subtree: true });

  // The page's age counts looks at it, and not the clock, which runs on while a busy machine keeps it waiting.
  let age = 0;

  // Timers that the page is waiting for. Those set by other timers are mostly endless animations.
  const timers = new Set();
  const { setTimeout, clearTimeout } = window;
  let insideTimer = false;
  window.setTimeout = (action, delay, ...rest) => {
    if (typeof action !== "function") return setTimeout(action, delay, ...rest);
    const timer = setTimeout(() => {
      timers.delete(timer);
      insideTimer = true;
      try {
        action.apply(window, rest);
      } finally {
        insideTimer = false;
      }
    }, delay);
    if (!insideTimer && !(delay > LONGEST_TIMER_MS) && age < LONGEST_TIMER_MS) timers.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => {
    timers.delete(timer);
    clearTimeout(timer);
  };

  // Whether a script has put some instant into the reader's own zone. Today's date and a bare day are not one.
  const DAY_MS = 86400e3;
  const { getTime } = Date.prototype;
  const note = (date) => {
    const instant = date instanceof Date ? getTime.call(date) : date;
    if (instant % DAY_MS && Math.abs(instant - Date.now()) > 60e3) window[Symbol.for("confcrawl.localTime")] = true;
  };
  const watch = (owner, name, instantOf) => {
    owner[name] = new Proxy(owner[name], {
      apply: (method, self, given) => (note(instantOf(self, given)), Reflect.apply(method, self, given)),
    });
  };
  for (const name of "getDate getHours getTimezoneOffset toString toDateString toTimeString toLocaleString toLocaleDateString toLocaleTimeString".split(" ")) {
    watch(Date.prototype, name, (self) => self);
  }
  const formats = Intl.DateTimeFormat.prototype;
  watch(formats, "formatToParts", (_, given) => given[0]);
  const { get: formatOf } = Object.getOwnPropertyDescriptor(formats, "format");
  Object.defineProperty(formats, "format", {
    get() {
      const format = formatOf.call(this);
      return (date) => (note(date), format(date));
    },
  });

  // A new window would fetch a page that nothing has checked.
  window.open = () => null;

  // These would run when the next page is in the tab already, and could hang it.
  for (const leaving of ["pagehide", "visibilitychange", "unload"]) {
    addEventListener(leaving, (event) => event.stopImmediatePropagation(), true);
  }

  // Some sections are filled in only when they come into view.
  let scrolls = 0;
  const scrollOn = () => {
    const height = document.scrollingElement?.scrollHeight ?? 0;
    if (scrolls >= MAX_SCROLLS || scrollY + innerHeight >= height - 1) return false;
    const step = Math.max(innerHeight, (height - scrollY - innerHeight) / (MAX_SCROLLS - scrolls));
    scrolls += 1;
    scrollTo({ top: scrollY + step, behavior: "instant" });
    return true;
  };

  let isFirstAsking = true;
  const { requestAnimationFrame, Promise } = window;
  window[Symbol.for("confcrawl.settled")] = () =>
    new Promise((resolve) => {
      const look = () => {
        age += POLL_MS;
        // What waits to come into view is told so with the next frame.
        if (scrollOn()) return requestAnimationFrame(() => setTimeout(look, POLL_MS));
        const neverRests = age > LONGEST_TIMER_MS;
        if (timers.size === 0 && (neverRests || now() - lastChange > QUIET_MS)) resolve();
        else setTimeout(look, POLL_MS);
      };
      // It is asked again when something has just arrived, which the page has yet to use.
      if (isFirstAsking) look();
      else setTimeout(look, POLL_MS);
      isFirstAsking = false;
    });
})();
