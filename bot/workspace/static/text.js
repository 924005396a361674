// Slack's mrkdwn as DOM nodes.
import { h } from "./dom.js";
import { world } from "./server.js";

const EMOJI = {
  white_check_mark: "✅", heavy_check_mark: "✔️", x: "❌", warning: "⚠️", lock: "🔒", bulb: "💡",
  hourglass: "⌛", hourglass_flowing_sand: "⏳", bar_chart: "📊", mag: "🔍", wave: "👋",
  white_circle: "⚪", information_source: "ℹ️", "+1": "👍", "-1": "👎",
};
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

const decode = (text) => text.replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity]);
const between = (mark) =>
  new RegExp(`(?<![\\p{L}\\p{N}])${mark}(?=\\S)([^\\n]*?\\S)${mark}(?![\\p{L}\\p{N}])`, "u");
const styled = (tag) => (match, rules) => h(tag, {}, parse(match[1], rules));

const QUOTE = [
  /(?:^|\n)((?:(?:>|&gt;).*(?:\n|$))+)/,
  (match) => h("blockquote", {}, parse(match[1].replace(/^(>|&gt;) ?/gm, "").trimEnd(), INLINE)),
];
const INLINE = [
  [/```\n?([^]*?)\n?```\n?/, (match) => h("pre", {}, decode(match[1]))],
  [/`([^`\n]+)`/, (match) => h("code", {}, decode(match[1]))],
  [/:([a-z0-9_+-]+):/, (match) => (Object.hasOwn(EMOJI, match[1]) ? EMOJI[match[1]] : match[0])],
  [between("_"), styled("em")],
  [/<([^<>|\s]+)(?:\|([^<>]*))?>/, (match) => reference(decode(match[1]), decode(match[2] ?? ""))],
  [between("\\*"), styled("strong")],
  [between("~"), styled("s")],
];

function parse(text, rules) {
  const nodes = [];
  while (text) {
    const [first] = rules
      .map(([pattern, build]) => ({ match: pattern.exec(text), build }))
      .filter(({ match }) => match)
      .sort((a, b) => a.match.index - b.match.index);
    if (!first) return [...nodes, decode(text)];
    const { match, build } = first;
    nodes.push(decode(text.slice(0, match.index)), build(match, rules.filter((rule) => rule !== QUOTE)));
    text = text.slice(match.index + match[0].length);
  }
  return nodes;
}

function reference(target, label) {
  const name = target.slice(1);
  const mention = (text) => h("span.mention", {}, text);
  if (target[0] === "@") return mention(`@${world.users[name]?.name ?? name}`);
  if (target[0] === "#") return mention(`#${world.channels.find((c) => c.id === name)?.name ?? (label || name)}`);
  if (target[0] === "!") return mention(label || `@${name}`);
  return link(target, label || target);
}

function link(href, label) {
  if (!/^https?:\/\//i.test(href)) return label;
  const target = href.startsWith(`${location.origin}/archives/`) ? "" : "_blank";
  return h("a", { href, target, rel: "noopener noreferrer" }, label);
}

export const mrkdwn = (text) => parse(text, [QUOTE, ...INLINE]);
export const plain = (object) => (object ? decode(object.text) : "");
export const textObject = (object) => (object?.type === "mrkdwn" ? mrkdwn(object.text) : plain(object));
