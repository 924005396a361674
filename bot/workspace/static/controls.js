// Block Kit's interactive elements. Each takes the element, what it holds now, and `change`.
import { byId, h } from "./dom.js";
import { fileNames, upload, world } from "./server.js";
import { isWebAddress, plain, textObject } from "./text.js";

function optionsOf(element) {
  if (/conversations|channels/.test(element.type)) {
    const channels = world.channels.filter((channel) => channel.kind !== "im");
    return channels.map(({ id, name }) => ({ value: id, text: { text: `#${name}` } }));
  }
  return element.options ?? element.option_groups.flatMap((group) => group.options);
}

function confirmed({ title, text, confirm, deny, style }) {
  const dialog = byId("confirm");
  const buttons = [
    h("button", { value: "no" }, plain(deny)),
    h(`button.${style ?? "primary"}`, { value: "yes" }, plain(confirm)),
  ];
  const body = [h("header", {}, h("h2", {}, plain(title))), h("div.scroller.text", {}, textObject(text))];
  dialog.replaceChildren(h("form", { method: "dialog" }, body, h("footer", {}, buttons)));
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

function button(element, _, change) {
  const onclick = () => {
    if (isWebAddress(element.url)) window.open(element.url, "_blank", "noopener");
    change(null);
  };
  return h(`button.${element.style ?? ""}`, { type: "button", onclick }, plain(element.text));
}

function overflow(element, _, change) {
  const item = (option) => {
    const onclick = () => {
      menu.open = false;
      change(option.value);
    };
    return h("button", { type: "button", onclick }, plain(option.text));
  };
  const items = h("div", {}, element.options.map(item));
  const ontoggle = () => menu.open && items.scrollIntoView({ block: "nearest" });
  const menu = h("details.overflow", { ontoggle }, h("summary", { ariaLabel: "More options" }, "···"), items);
  return menu;
}

function select(element, entry, change) {
  const prompt = plain(element.placeholder) || "Choose…";
  const options = optionsOf(element).map(({ value, text }) => h("option", { value }, plain(text)));
  const onchange = () => change(node.value);
  const node = h("select", { onchange, ariaLabel: prompt }, h("option", { value: "", hidden: true }, prompt), options);
  node.value = entry ?? "";
  return node;
}

let groups = 0;

function ticks(element, entry, change) {
  const type = element.type === "radio_buttons" ? "radio" : "checkbox";
  const name = `group-${groups++}`;
  const row = ({ value, text, description }) =>
    h("label", {},
      h("input", { type, name, value, checked: [entry].flat().includes(value) }),
      h("span", {}, textObject(text), description && h("small", {}, textObject(description))));
  const onchange = () => {
    const values = [...node.querySelectorAll(":checked")].map((input) => input.value);
    change(type === "radio" ? values[0] : values);
  };
  const boxed = element.type.endsWith("select") ? "boxed" : "";
  const node = h(`div.ticks.${boxed}`, { onchange, role: "group" }, optionsOf(element).map(row));
  return node;
}

function typed(element, entry, change) {
  const shared = { value: entry ?? "", placeholder: plain(element.placeholder) };
  shared.oninput = (event) => change(event.target.value, { quietly: true });
  shared.onchange = (event) => change(event.target.value);
  if (element.multiline) return h("textarea", { ...shared, rows: 4 });
  if (element.type === "plain_text_input") return h("input", { ...shared, type: "text" });
  const step = element.is_decimal_allowed ? "any" : "1";
  return h("input", { ...shared, type: "number", step, min: element.min_value ?? "", max: element.max_value ?? "" });
}

function files(element, entry, change) {
  const describe = (ids) => ids?.map((id) => fileNames.get(id) ?? "File").join(", ") || "Choose or drop a file";
  const label = h("span", {}, describe(entry));
  const onchange = async () => {
    label.textContent = "Uploading…";
    input.setCustomValidity("Wait for the upload to finish.");
    const ids = await upload(input.files);
    input.setCustomValidity("");
    label.textContent = describe(ids);
    change(ids);
  };
  const accept = element.filetypes?.map((type) => `.${type}`).join() ?? "";
  const input = h("input", { type: "file", multiple: element.max_files !== 1, accept, onchange });
  return h("div.dropzone", {}, label, input);
}

const BY_TYPE = {
  button, overflow, checkboxes: ticks, radio_buttons: ticks,
  plain_text_input: typed, number_input: typed, file_input: files,
};

/** `host` is the message or view that shows the control: it keeps entries and sends actions. */
export function control(element, block, host) {
  const build = BY_TYPE[element.type] ?? (element.type.startsWith("multi_") ? ticks : select);
  const initial = element.initial_option?.value ?? element.initial_options?.map((option) => option.value);
  const ids = [block.block_id, element.action_id];
  const change = async (entry, { quietly } = {}) => {
    if (element.confirm && !(await confirmed({ style: element.style, ...element.confirm }))) return;
    host.keep?.(...ids, entry);
    if (!quietly && (block.type !== "input" || block.dispatch_action)) host.act(...ids, entry);
  };
  return build(element, host.entry?.(...ids) ?? initial, change);
}
