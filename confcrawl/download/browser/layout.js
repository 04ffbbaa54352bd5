// Describes the page as model/layout.py defines it, in one JSON string (objects cost twice as much).
(maxWords) => {
  const [NO_GAP, SPACE, BREAK] = [0, 1, 2];
  const [SHOWN, COLLAPSED, HIDDEN] = [0, 1, 2];
  const MAX_DEPTH = 400;
  const MAX_LINKS = 5000;
  const MAX_REFRESH_SECONDS = 30;
  const SKIPPED = new Set(
    "head script style noscript noframes template select textarea object video audio canvas".split(" "),
  );
  const ROLES = new Map(
    Object.entries({
      heading: "h1 h2 h3 h4 h5 h6 caption summary legend heading",
      table: "table grid",
      row: "tr row",
      cell: "td cell gridcell",
      header_cell: "th columnheader rowheader",
      list: "ul ol dl list",
      item: "li dt dd listitem",
      navigation: "nav navigation menu menubar tablist",
      footer: "footer contentinfo",
    }).flatMap(([role, names]) => names.split(" ").map((name) => [name, role])),
  );
  const PANEL = /\btab|collaps|accordion|toggle|spoiler|slide|carousel/i;
  const SCRIPTED_LINK = /location(?:\.href)?\s*=\s*["']([^"']+)["']/;
  // Text without spaces is cut at its punctuation, and after 200 characters.
  const WORD = /[^\s，。、；！？]{1,200}[，。、；！？]?|[，。、；！？]/gu;
  const BACKGROUND = /url\("([^"]+)"\)/;
  const [FIRST_SCREEN, BANNER_WIDTH, MAX_PICTURES] = [900, 250, 12];
  const DRAWN_STRIKE = /[\u0335\u0336]/g;

  // PostgreSQL refuses NUL and lone surrogates, and terminals obey control characters.
  const clean = (text, limit = 300) =>
    String(text ?? "")
      .slice(0, limit * 4)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .replace(/\p{Cf}/gu, "")
      .trim()
      .slice(0, limit)
      .toWellFormed();

  const absolute = (url, base) => {
    try {
      return new URL(url, base).href;
    } catch {
      return "";
    }
  };

  const blocks = [];
  const texts = []; // text nodes, in reading order
  const links = [];
  const notes = [];
  const pictures = [];
  const undisplayed = [];
  let lineBroken = true;

  // Tabs and accordion buttons, by the id of the panel that they open.
  const openers = new Map();
  for (const opener of document.querySelectorAll(
    "[aria-controls], [data-target], [data-bs-target], [data-tab], a[href^='#']",
  )) {
    for (const name of ["aria-controls", "data-target", "data-bs-target", "data-tab", "href"]) {
      const id = opener.getAttribute(name)?.replace(/^#/, "");
      if (id && !openers.has(id)) openers.set(id, opener);
    }
  }
  for (const details of document.querySelectorAll("details")) {
    details.removeAttribute("name"); // named ones close each other
    details.open = true;
  }

  const childrenOf = (element) => {
    if (element.localName === "slot") {
      const assigned = element.assignedNodes({ flatten: true });
      if (assigned.length) return assigned;
    }
    // Only frames without an address of their own have content here; the others are visited as pages.
    if (element.localName === "iframe") return element.contentDocument?.body ? [element.contentDocument.body] : [];
    return (element.shadowRoot ?? element).childNodes;
  };

  const linkOf = (element) => {
    const tag = element.localName;
    const framed = tag === "frame" || tag === "iframe";
    const target = framed
      ? element.getAttribute("src") || element.getAttribute("data-src")
      : tag === "a" || tag === "area"
        ? element.getAttribute("href")
        : null;
    const url = target ?? element.getAttribute("onclick")?.match(SCRIPTED_LINK)?.[1];
    if (!url || links.length >= MAX_LINKS) return null;
    const text =
      clean(element.textContent) ||
      clean(element.querySelector("img[alt]")?.alt) ||
      clean(["aria-label", "title", "alt", "name"].map((name) => element.getAttribute(name)).find(Boolean));
    return { url: absolute(url, element.baseURI), kind: framed ? "frame" : "anchor", text };
  };

  const openBlock = (element, style, outer) => {
    const opener = openers.get(element.getAttribute("id"));
    const role = element.getAttribute("role");
    const isPanel = role === "tabpanel" || PANEL.test(element.getAttribute("class") ?? "");
    const block = {
      element,
      parent: outer.block,
      role: ROLES.get(role) ?? ROLES.get(element.localName) ?? "",
      visibility: outer.visibility,
      name: isPanel && opener ? clean(opener.textContent, 100) : "",
      late: outer.late,
    };
    if (style.display === "none") {
      block.late = true;
      block.visibility = Math.max(block.visibility, isPanel || opener ? COLLAPSED : HIDDEN);
    } else if (style.visibility !== "visible" || style.opacity === "0") {
      block.visibility = Math.max(block.visibility, COLLAPSED);
    }
    return { block: blocks.push(block) - 1, visibility: block.visibility, late: block.late };
  };

  const visit = (node, outer, depth) => {
    if (node.nodeType === Node.TEXT_NODE) {
      if (outer.ignored) return;
      texts.push({ node, context: outer, lineBroken, words: [] });
      lineBroken = false;
      return;
    }
    if (node.nodeType !== Node.ELEMENT_NODE || SKIPPED.has(node.localName) || depth > MAX_DEPTH) return;
    const style = getComputedStyle(node);
    const inline = /^(inline|contents|ruby)/.test(style.display) && outer.block >= 0;
    const context = {
      ...outer,
      size: Math.round(parseFloat(style.fontSize)) || 0,
      bold: Number(style.fontWeight) >= 600,
      struck: outer.struck || style.textDecorationLine.includes("line-through"),
      keepsLines: /^(pre|break-spaces)/.test(style.whiteSpace),
    };
    if (style.display === "none" && !outer.ignored) {
      // Closed menus are many, and hold no dates: only their links are wanted.
      if (/\d/.test(node.textContent)) undisplayed.push(node);
      else context.ignored = true;
    }
    const isBlock = !inline && !context.ignored;
    if (isBlock) Object.assign(context, openBlock(node, style, outer));
    const breaksLine = (isBlock && style.display !== "none") || (node.localName === "br" && !context.ignored);
    lineBroken ||= breaksLine;

    const image =
      node.localName === "img"
        ? node.getAttribute("data-src") || node.getAttribute("src") || node.getAttribute("srcset")?.split(/\s/)[0]
        : style.backgroundImage.match(BACKGROUND)?.[1];
    if (image && style.display !== "none" && !context.ignored && !context.late && pictures.length < MAX_LINKS) {
      pictures.push({ url: absolute(image, node.baseURI), element: node });
    }

    const span = { first: texts.length };
    const link = linkOf(node);
    if (link) links.push({ ...link, span });
    for (const attribute of ["title", "alt"]) {
      const text = clean(node.getAttribute(attribute));
      if (text && notes.length < MAX_LINKS) notes.push({ attribute, text, span });
    }
    const instant = node.localName === "time" && clean(node.getAttribute("datetime"), 40);
    if (instant && /\d:\d\d/.test(instant) && notes.length < MAX_LINKS) notes.push({ attribute: "datetime", text: instant, span });
    for (const child of childrenOf(node)) visit(child, context, depth + 1);
    span.last = texts.length;
    lineBroken ||= breaksLine;
  };

  const boxOf = (rect, owner) => {
    let [x, y] = [0, 0];
    for (let view = owner.defaultView; view && view !== window; view = view.parent) {
      const frame = view.frameElement.getBoundingClientRect();
      [x, y] = [x + frame.left, y + frame.top];
    }
    return [rect.left + x, rect.top + y, rect.right + x, rect.bottom + y].map(Math.round);
  };

  let wordCount = 0;
  const measure = (late) => {
    for (const block of blocks) {
      if (block.late === late) block.box = boxOf(block.element.getBoundingClientRect(), block.element.ownerDocument);
    }
    for (const { node, context, words } of texts) {
      if (context.late !== late) continue;
      const range = node.ownerDocument.createRange();
      for (const match of node.data.matchAll(WORD)) {
        if (++wordCount > maxWords) return;
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        const rect = range.getClientRects()[0];
        if (rect) words.push({ raw: match[0], at: match.index, box: boxOf(rect, node.ownerDocument) });
      }
    }
  };

  scrollTo({ top: 0, left: 0, behavior: "instant" });
  if (document.documentElement) {
    visit(document.documentElement, { block: -1, visibility: SHOWN, late: false, struck: false }, 0);
  }
  // What is shown is measured as the reader sees it; only then is the rest opened to get boxes too.
  measure(false);
  const banners = pictures
    .filter(({ url }) => /^https?:/.test(url) && url.length <= 2000)
    .map(({ url, element }) => {
      const [left, top, right, bottom] = boxOf(element.getBoundingClientRect(), element.ownerDocument);
      const sized = element.localName !== "img" || element.hasAttribute("width") || element.style.width;
      // An image that is not loaded has only the size that the page gives it.
      const isUnknown = !sized && right - left < BANNER_WIDTH;
      return { url, isUnknown, box: isUnknown ? [left, top, left, top] : [left, top, right, bottom] };
    })
    .filter(({ isUnknown, box }) => box[1] < FIRST_SCREEN && (isUnknown || box[2] - box[0] >= BANNER_WIDTH))
    .slice(0, MAX_PICTURES);
  for (const element of undisplayed) {
    element.removeAttribute("hidden");
    element.style?.setProperty("display", "revert", "important");
  }
  measure(true);
  if (wordCount > maxWords) return null;

  const words = [];
  const firstWord = []; // by text node
  let gap = BREAK;
  texts.forEach(({ node, context, lineBroken, words: found }, index) => {
    firstWord.push(words.length);
    if (lineBroken) gap = BREAK;
    const widen = (between) => {
      if (between) gap = Math.max(gap, context.keepsLines && between.includes("\n") ? BREAK : SPACE);
    };
    let done = 0;
    for (const { raw, at, box } of found) {
      widen(node.data.slice(done, at));
      done = at + raw.length;
      const plain = raw.replace(DRAWN_STRIKE, "");
      const text = clean(plain);
      if (!text) continue;
      words.push([text, index, context.block, box, context.size, context.struck || plain !== raw, context.bold, gap]);
      gap = NO_GAP;
    }
    widen(node.data.slice(done));
  });
  firstWord.push(words.length);
  const wordsOf = (span) => [firstWord[span.first], firstWord[span.last]];

  const meta = (selector) => document.querySelector(selector)?.getAttribute("content") ?? "";
  const refresh = meta("meta[http-equiv='refresh' i]:not(noscript *)").match(
    /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i,
  );

  return JSON.stringify({
    url: location.href,
    title: clean(document.title),
    description: clean(meta("meta[name='description' i]") || meta("meta[property='og:description']"), 500),
    language: clean(document.documentElement?.lang, 20),
    words,
    blocks: blocks.map((block) => [block.parent, block.role, block.box, block.visibility, block.name]),
    links: links
      .filter((link) => /^https?:/.test(link.url))
      .map((link) => [link.url, link.kind, link.text, ...wordsOf(link.span)]),
    notes: notes.map((note) => [note.attribute, note.text, ...wordsOf(note.span)]),
    json_ld: [...document.querySelectorAll("script[type='application/ld+json']")]
      .slice(0, 20)
      .map((script) => clean(script.textContent, 50000)),
    pictures: banners.map(({ url, box }) => [url, box]),
    forwards_to: refresh && refresh[1] <= MAX_REFRESH_SECONDS ? absolute(refresh[2].trim(), document.baseURI) : "",
  });
}
