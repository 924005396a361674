// Block Kit's layout blocks as DOM nodes.
import { control } from "./controls.js";
import { h } from "./dom.js";
import { plain, textObject } from "./text.js";

export const fileAddress = (id) => `/page/files/${encodeURIComponent(id)}`;

export function picture(id, alt) {
  const href = fileAddress(id);
  return h("a.picture", { href, target: "_blank" }, h("img", { src: href, alt }));
}

function part(element, block, host) {
  return element.action_id ? control(element, block, host) : h("span.text", {}, textObject(element));
}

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
      h("div.text", {}, textObject(block.text)),
      block.accessory && part(block.accessory, block, host)),
  header: (block) => h("h3", {}, plain(block.text)),
  context: (block, host) => h("div.context", {}, block.elements.map((e) => part(e, block, host))),
  actions: (block, host) => h("div.actions", {}, block.elements.map((e) => part(e, block, host))),
  divider: () => h("hr"),
  image: ({ title, slack_file: file, alt_text: alt }) =>
    h("figure", {}, title && h("figcaption", {}, plain(title)), picture(file.id, alt)),
  input,
};

export const blocks = (list, host) => h("div.blocks", {}, list.map((block) => BLOCKS[block.type](block, host)));
