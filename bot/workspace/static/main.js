// Lays out the workspace. The address holds where the reader is: #channel/thread.
import { composer } from "./composer.js";
import { byId, h, paint, toast } from "./dom.js";
import { showChannel, showThread } from "./messages.js";
import { perform, watch, world } from "./server.js";
import { showHome, showModal } from "./views.js";

const HOME = "home";
const botName = () => world.users[world.bot].name;
const nameOf = (channel) => (channel.kind === "im" ? botName() : `#${channel.name}`);
const go = (...parts) => (location.hash = parts.join("/"));

function here() {
  const [place, ts] = location.hash.slice(1).split("/");
  const channel = world.channels.find(({ id }) => id === place) ?? world.channels[0];
  const thread = channel.messages.some((message) => message.ts === ts) ? ts : undefined;
  return { channel, thread, home: place === HOME };
}

async function ask(text, files = [], mention = true) {
  const { channel } = here();
  const name = `@${botName()}`;
  const named = text.toLowerCase().includes(name.toLowerCase());
  const prefix = mention && !named && channel.kind !== "im" && !text.startsWith("/") ? `${name} ` : "";
  const answer = await perform({ type: "say", channel: channel.id, text: prefix + text, files });
  if (answer?.ts && (mention || named || channel.kind === "im")) go(channel.id, answer.ts);
  return answer;
}

function reply(text, files) {
  const { channel, thread } = here();
  return perform({ type: "say", channel: channel.id, thread, text, files });
}

const mentionBox = h("input", { type: "checkbox", checked: true });
const mentionName = h("span");
const mentionSwitch = h("label.mention-switch", {}, mentionBox, mentionName);
const askBox = composer(byId("channel-composer"), (text, files) => ask(text, files, mentionBox.checked), mentionSwitch);
const replyBox = composer(byId("thread-composer"), reply);
replyBox.placeholder = replyBox.ariaLabel = "Reply…";

function showSidebar(current) {
  const entry = (id, label) => ({ id, label, current: id === current });
  const rooms = world.channels.filter(({ kind }) => kind !== "im");
  const direct = world.channels.find(({ kind }) => kind === "im");
  const entries = [
    { label: "Channels" },
    ...rooms.map((channel) => entry(channel.id, `# ${channel.name}`)),
    { label: botName() },
    entry(HOME, "Home"),
    entry(direct.id, "Direct messages"),
  ];
  paint(byId("places"), entries, ({ id, label, current }) =>
    id ? h("a", { href: `#${id}`, ariaCurrent: current ? "page" : null }, label) : h("h2", {}, label));

  const people = Object.entries(world.users).filter(([, user]) => !user.bot);
  paint(byId("identity"), people, ([value, user]) => h("option", { value }, user.name));
  byId("identity").value = world.me;
  const online = world.online && !world.stopped;
  byId("presence").textContent = online ? "Local workspace" : world.stopped ? "Stopped" : "Starting…";
  byId("presence").classList.toggle("online", online);
}

function showMain({ channel, thread, home }) {
  const empty = !channel.messages.length;
  const hidden = {
    home: !home, channel: home || empty, welcome: home || !empty, samples: home, "channel-composer": home,
    notice: !world.notice,
  };
  for (const [id, value] of Object.entries(hidden)) byId(id).hidden = value;
  byId("title").textContent = home ? `${botName()} Home` : nameOf(channel);
  byId("notice").textContent = world.notice;
  askBox.placeholder = askBox.ariaLabel = `Message ${nameOf(channel)}`;
  mentionSwitch.hidden = channel.kind === "im";
  mentionName.textContent = `@${botName()}`;
  paint(byId("samples"), world.samples, (text) => h("button", { onclick: () => ask(text) }, text));
  showChannel(byId("channel"), channel, thread, (ts) => go(here().channel.id, ts));
  showHome(world.home);
}

let visit;

function render() {
  const place = here();
  const { channel, thread, home } = place;
  const pane = document.querySelector("aside");
  const opening = pane.hidden && thread;
  pane.hidden = !thread;
  showSidebar(home ? HOME : channel.id);
  showMain(place);
  byId("thread-place").textContent = nameOf(channel);
  if (thread) showThread(byId("thread"), channel, thread);
  if (opening && matchMedia("(hover: hover)").matches) replyBox.focus();
  showModal(world.modal);

  const before = visit;
  visit = home && world.online && world.me;
  if (visit && visit !== before) perform({ type: "home" });
}

function followPermalink() {
  const [, channel, seconds, micros] = location.pathname.match(/^\/archives\/(\w+)\/p(\d+)(\d{6})$/) ?? [];
  const thread = new URLSearchParams(location.search).get("thread_ts") ?? `${seconds}.${micros}`;
  if (channel) history.replaceState(null, "", `/#${channel}/${thread}`);
}

function drawer(open) {
  document.body.classList.toggle("drawer", open);
}

byId("menu").onclick = () => drawer(true);
byId("scrim").onclick = byId("places").onclick = () => drawer(false);
byId("close-thread").onclick = () => go(here().channel.id);
byId("copy-link").onclick = async () => {
  const { channel, thread } = here();
  await navigator.clipboard.writeText(`${location.origin}/archives/${channel.id}/p${thread.replace(".", "")}`);
  toast("Link copied.");
};
byId("identity").onchange = (event) => watch((sessionStorage.user = event.target.value), render);
addEventListener("hashchange", () => world.me && render());

followPermalink();
watch(sessionStorage.user ?? "anyone", render);
