// Modals and the Home tab.
import { blocks } from "./blocks.js";
import { byId, h, paint } from "./dom.js";
import { perform } from "./server.js";
import { plain } from "./text.js";

// What was entered here but perhaps not sent yet, by view, block and action. It outlasts an update.
const entered = new Map();

function hostOf(view) {
  const key = (block, action) => JSON.stringify([view.id, block, action]);
  const entries = () =>
    view.entries.map(([block, action, sent]) => [block, action, entered.get(key(block, action)) ?? sent]);
  const send = (gesture) => perform({ ...gesture, view: view.id, entries: entries() });
  return {
    send,
    errors: view.errors,
    entry: (block, action) => entries().find(([b, a]) => b === block && a === action)?.[2],
    keep: (block, action, entry) => entered.set(key(block, action), entry),
    act: (block, action, entry) => send({ type: "act", block, action, entry }),
  };
}

function form(view) {
  const host = hostOf(view);
  const close = (all) => () => host.send({ type: "close", all });
  const submit = view.submit && h("button.primary", {}, plain(view.submit));
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await host.send({ type: "submit" });
    submit.disabled = false;
  };
  byId("modal").oncancel = close(true);
  byId("modal").ariaLabel = plain(view.title);
  return h("form", { onsubmit },
    h("header", {},
      h("h2", {}, plain(view.title)),
      h("button.icon", { type: "button", ariaLabel: "Close", onclick: close(true) }, "×")),
    h("div.scroller", {}, blocks(view.blocks, host)),
    h("footer", {},
      h("button", { type: "button", onclick: close(false) }, plain(view.close) || (submit ? "Cancel" : "Close")),
      submit));
}

/** Repaint only when the app changed the view or objected to it, and keep the reader's place. */
function show(parent, view, build) {
  const [before, place] = [parent.firstChild, parent.querySelector(".scroller")?.scrollTop];
  paint(parent, view ? [[view.id, view.hash, view.errors]] : [], () => build(view));
  if (!view || parent.firstChild === before) return;
  if (before?.paintedFrom.includes(view.id)) parent.querySelector(".scroller")?.scrollTo(0, place);
  parent.querySelector(".invalid")?.scrollIntoView({ block: "nearest" });
}

export function showModal(view) {
  const dialog = byId("modal");
  show(dialog, view, form);
  if (view && !dialog.open) dialog.showModal();
  if (!view) dialog.close();
}

export const showHome = (view) => show(byId("home"), view, () => blocks(view.blocks, hostOf(view)));
