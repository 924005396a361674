// Block Kit's interactive elements. Each takes the element, what it holds now, and `change`.
import { h } from "./dom.js";
import { fileNames, upload, world } from "./server.js";
import { plain, textObject } from "./text.js";

function optionsOf(element) {
  if (element.type === "multi_conversations_select") {
    const channels = world.channels.filter((channel) => channel.kind !== "im");
    return channels.map(({ id, name }) => ({ value: id, text: { text: `#${name}` } }));
  }
  return element.options;
}

function button(element, _, change) {
  return h(`button.${element.style ?? ""}`, { type: "button", onclick: () => change(null) }, plain(element.text));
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
  shared.oninput = (event) => change(event.target.value);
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
  button, checkboxes: ticks, radio_buttons: ticks,
  plain_text_input: typed, number_input: typed, file_input: files,
};

/** `host` is the message or view that shows the control: it keeps entries and sends actions. */
export function control(element, block, host) {
  const build = BY_TYPE[element.type] ?? (element.type.startsWith("multi_") ? ticks : select);
  const initial = element.initial_option?.value ?? element.initial_options?.map((option) => option.value);
  const ids = [block.block_id, element.action_id];
  const change = (entry) => {
    host.keep?.(...ids, entry);
    if (block.type !== "input") host.act(...ids, entry);
  };
  return build(element, host.entry?.(...ids) ?? initial, change);
}
