// Making elements. Text goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";
/** By element, the names of its listeners. */
const listeners = new WeakMap();
const GLYPHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  yes: "M4 13l5 5L20 6",
  undo: "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  loud: "M3 10v4h4l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  mute: "M3 10v4h4l5 4V6l-5 4zM16 9l6 6M22 9l-6 6",
  person: "M12 4a4 4 0 0 1 0 8 4 4 0 0 1 0-8M4 21a8 6 0 0 1 16 0",
  bot: "M5 8h14v11H5zM12 8V4M9 13v1M15 13v1M2 12v3M22 12v3",
  chair: "M7 21V3h10v18M5 14h14M7 8h10",
  cup: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3q0 6 5 6M17 5h4q0 6-5 6M12 14v6M8 21h8",
};

/** An element. An attribute that begins with "on" is a listener, and a false one is left out. */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

function filled(element, attributes, children) {
  const names = Object.keys(attributes).filter((name) => name.startsWith("on"));
  listeners.set(element, names);
  for (const [name, value] of Object.entries(attributes)) {
    // One that returned false would cancel its event.
    if (names.includes(name)) element[name] = (event) => void value(event);
    else setAttribute(element, name, value);
  }
  element.append(...nodes(children));
  return element;
}

function nodes(children) {
  const given = children.flat(Infinity).filter(Boolean);
  return given.map((child) => (child instanceof Node ? child : new Text(child)));
}

export function setAttribute(element, name, value) {
  if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/**
 * Make an element's children like these new ones. Those that are there already are changed in
 * place, so an open menu, a typed name, the focus and a press under way all survive. They are
 * known by their tag, and their `data-key` or `data-part`.
 */
export function fill(element, ...children) {
  const spare = [...element.childNodes];
  const wanted = nodes(children).map((node) => {
    const at = spare.findIndex((old) => identity(old) === identity(node));
    return at < 0 ? node : become(spare.splice(at, 1)[0], node);
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, at) => {
    if (element.childNodes[at] !== node) element.insertBefore(node, element.childNodes[at] ?? null);
  });
}

function identity({ nodeName, dataset }) {
  return `${nodeName} ${dataset?.key ?? dataset?.part ?? ""}`;
}

function become(old, node) {
  if (node instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  for (const name of listeners.get(old) ?? []) old[name] = null;
  for (const name of listeners.get(node) ?? []) old[name] = node[name];
  listeners.set(old, listeners.get(node));
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    // What the viewer has unfolded stays so, as does their choice until another is made for them.
    if (name === "open" || old.getAttribute(name) === node.getAttribute(name)) continue;
    setAttribute(old, name, node.getAttribute(name));
    if (name === "value") old.value = node.value;
    if (name === "checked" || name === "selected") old[name] = node.hasAttribute(name);
  }
  fill(old, [...node.childNodes]);
  return old;
}

/** A game's own artwork, as a small picture. Only the server's own pictures are markup. */
export function icon(art, [width, height] = [100, 100]) {
  const box = `${-width / 2} ${-height / 2} ${width} ${height}`;
  const picture = svg("svg", { class: "icon", viewBox: box, "aria-hidden": "true" });
  picture.innerHTML = art;
  return picture;
}

/** One of our own signs, in the colour of the text. */
export function glyph(name) {
  const attributes = { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: GLYPHS[name] }));
}
