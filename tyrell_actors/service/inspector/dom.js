// Views are trees made by `h`. `draw` makes the page match one, and keeps the elements that are
// there, so focus, scrolling and a half-made click survive. A string is only ever a text node.

const PROPERTIES = new Set(["checked", "value"]);
const drawnWith = new WeakMap();

/** h("a.chip.quiet", {href}, ...children). Children may be nested lists; false and null are skipped. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || null }, children };
}

export function draw(parent, ...views) {
  const wanted = views.flat(Infinity).filter((view) => view != null && view !== false);
  wanted.forEach((view, index) => {
    const old = parent.childNodes[index];
    const node = typeof view === "object" ? element(old, view) : text(old, String(view));
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function text(old, data) {
  if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(data);
  if (old.data !== data) old.data = data;
  return old;
}

// An element is kept if its tag and its `key` are the same.
function element(old, { tag, props, children }) {
  const fits = old?.localName === tag && drawnWith.get(old).key === props.key;
  const node = fits ? old : document.createElement(tag);
  const before = drawnWith.get(node) ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    if (PROPERTIES.has(name) || props[name] !== before[name]) set(node, name, props[name]);
  }
  drawnWith.set(node, props);
  draw(node, children);
  return node;
}

function set(node, name, value) {
  if (name === "key") return;
  if (name.startsWith("--")) node.style.setProperty(name, value ?? "");
  else if (name.startsWith("on")) node[name] = value;
  else if (PROPERTIES.has(name)) {
    if (String(node[name]) !== String(value ?? "")) node[name] = value ?? "";
  } else if (value == null || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}
