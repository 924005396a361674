// A channel's or a thread's list of messages.
import { blocks, fileAddress, picture } from "./blocks.js";
import { h, paint } from "./dom.js";
import { perform, world } from "./server.js";
import { mrkdwn } from "./text.js";

const SAME_BREATH_SECONDS = 300;

function avatar(id) {
  if (id === world.bot) return h("img.avatar", { src: "/static/icon.svg", alt: "" });
  const shade = Object.keys(world.users).indexOf(id) % 2;
  return h(`span.avatar.shade-${shade}`, { ariaHidden: "true" }, world.users[id].name[0]);
}

function attachment(file) {
  if (/^image\/(png|jpeg|gif)$/.test(file.mimetype)) return picture(file.id, file.title);
  const size = file.size < 1e6 ? `${Math.ceil(file.size / 1e3)} kB` : `${(file.size / 1e6).toFixed(1)} MB`;
  return h("a.file", { href: fileAddress(file.id), download: file.name },
    h("b", {}, file.filetype.slice(0, 4).toUpperCase()),
    h("span", {}, h("strong", {}, file.title), h("small", {}, size)));
}

function byline(message) {
  const author = world.users[message.user];
  const time = new Date(message.ts * 1000).toLocaleTimeString([], { timeStyle: "short" });
  return h("div.byline", {},
    h("strong", {}, author.name),
    author.bot && h("span.badge", {}, "APP"),
    h("small", {}, time, message.edited && " · edited", message.ephemeral && " · only visible to you"));
}

function article({ message, channel, continues, replies, open }, openThread) {
  const act = (block, action, entry) => perform({ type: "act", channel, ts: message.ts, block, action, entry });
  const label = replies ? `${replies} ${replies === 1 ? "reply" : "replies"}` : "Reply in thread";
  const onclick = () => openThread(message.thread_ts ?? message.ts);
  const classes = [continues && "continues", message.ephemeral && "ephemeral", open && "open"];
  return h(["article", ...classes.filter(Boolean)].join("."), {},
    !continues && avatar(message.user),
    h("div.said", {},
      !continues && byline(message),
      message.blocks ? blocks(message.blocks, { act }) : h("div.text", {}, mrkdwn(message.text)),
      message.files?.map(attachment),
      openThread && !message.ephemeral && h(`button.replies.${replies ? "" : "none"}`, { onclick }, label)));
}

/** Follow new messages, but stop at the top of a tall one: its verdict comes first. */
function follow(list) {
  list.scrollTop = (list.lastElementChild?.offsetTop ?? 0) - 48;
}

function show(list, place, items, openThread) {
  const last = list.lastElementChild;
  const arrived = list.dataset.place !== place;
  const following = arrived || !last || last.offsetTop < list.scrollTop + list.clientHeight;
  const grew = items.length > list.children.length;
  list.dataset.place = place;
  paint(list, items, (item) => article(item, openThread));
  const newest = list.lastElementChild;
  if (newest === last || !newest) return;
  if (following || (grew && items.at(-1).message.user === world.me)) {
    follow(list);
    newest.addEventListener("load", () => follow(list), { capture: true });
  }
}

export function showChannel(list, channel, openTs, openThread) {
  const top = channel.messages.filter((m) => !m.thread_ts || m.subtype === "thread_broadcast");
  const items = top.map((message) => ({
    message,
    channel: channel.id,
    replies: channel.messages.filter((m) => m.thread_ts === message.ts && !m.ephemeral).length,
    open: message.ts === openTs,
  }));
  show(list, channel.id, items, openThread);
}

export function showThread(list, channel, ts) {
  const messages = channel.messages.filter((m) => m.ts === ts || m.thread_ts === ts);
  const continues = (message, before) =>
    before?.user === message.user && !before.ephemeral && !message.ephemeral &&
    message.ts - before.ts < SAME_BREATH_SECONDS;
  show(list, ts, messages.map((message, index) => (
    { message, channel: channel.id, continues: continues(message, messages[index - 1]) }
  )));
}
