// Block Kit's layout blocks as DOM nodes.
import { control } from "./controls.js";
import { h } from "./dom.js";
import { markdown, plain, textObject } from "./text.js";

export const fileAddress = (id) => `/page/files/${encodeURIComponent(id)}`;

export function picture(id, alt) {
  const href = fileAddress(id);
  return h("a.picture", { href, target: "_blank" }, h("img", { src: href, alt }));
}

// The page loads nothing from elsewhere, so an outside image shows as its description.
function image({ slack_file: file, alt_text: alt }) {
  return file ? picture(file.id ?? file.url.split("/").pop(), alt) : h("small", {}, alt);
}

function part(element, block, host) {
  if (element.type === "image") return image(element);
  return element.action_id ? control(element, block, host) : h("span.text", {}, textObject(element));
}

const cellText = (cell) => String(cell.text ?? cell.value ?? cell.elements?.map(cellText).join("") ?? "");

function input(block, host) {
  const error = host.errors?.[block.block_id];
  const field = control(block.element, block, host);
  (field.querySelector("[type=file]") ?? field).ariaLabel = plain(block.label);
  return h(`div.field.${error ? "invalid" : ""}`, {},
    h("strong", {}, plain(block.label), block.optional && h("small", {}, " (optional)")),
    field,
    error && h("p.error", { role: "alert" }, error),
    block.hint && h("small", {}, plain(block.hint)));
}

const BLOCKS = {
  section: (block, host) =>
    h("div.section", {},
      h("div.text", {}, textObject(block.text),
        block.fields && h("div.fields", {}, block.fields.map((field) => h("div", {}, textObject(field))))),
      block.accessory && part(block.accessory, block, host)),
  header: (block) => h("h3", {}, plain(block.text)),
  context: (block, host) => h("div.context", {}, block.elements.map((e) => part(e, block, host))),
  actions: (block, host) => h("div.actions", {}, block.elements.map((e) => part(e, block, host))),
  divider: () => h("hr"),
  image: (block) => h("figure", {}, block.title && h("figcaption", {}, plain(block.title)), image(block)),
  markdown: (block) => h("div.text", {}, markdown(block.text)),
  table: ({ rows }) =>
    h("div.table", {}, h("table", {}, rows.map((row, index) =>
      h("tr", {}, row.map((cell) => h(index ? "td" : "th", {}, cellText(cell))))))),
  input,
};

export const blocks = (list, host) => h("div.blocks", {}, list.map((block) => BLOCKS[block.type](block, host)));
