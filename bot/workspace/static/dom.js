// Every node on the page is built here, and strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** `h("a.link", {href}, "text")` makes an element from a tag, classes, properties and children. */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Show one node an item, keeping those whose item is unchanged so that focus and images stay. */
export function paint(parent, items, build) {
  const old = new Map([...parent.children].map((node) => [node.paintedFrom, node]));
  const nodes = items.map((item) => {
    const paintedFrom = JSON.stringify(item);
    return old.get(paintedFrom) ?? Object.assign(build(item), { paintedFrom });
  });
  for (const node of [...parent.children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

let toastTimer;

export function toast(text) {
  const node = byId("toast");
  node.textContent = text;
  node.togglePopover(false); // shown afresh, so that it lies above an open modal
  node.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => node.togglePopover(false), 5000);
}
