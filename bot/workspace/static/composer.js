// The box in which a person writes a message or a slash command, and attaches files.
import { h, paint } from "./dom.js";
import { upload, world } from "./server.js";

/** Fill `form`. `send(text, fileIds)` resolves to something truthy once the message is taken. */
export function composer(form, send, ...extras) {
  let attached = [];
  const hints = h("div.hints");
  const tray = h("div.tray");
  const box = h("textarea", { rows: 1 });
  const picker = h("input", { type: "file", multiple: true, hidden: true });

  const attach = (files) => {
    attached = files;
    const chip = (file) => {
      const onclick = () => attach(attached.filter((other) => other !== file));
      return h("button", { type: "button", title: "Remove", onclick }, `${file.name} ×`);
    };
    tray.replaceChildren(...attached.map(chip));
  };
  const hint = ({ command, usage_hint: usage, description }) => {
    const onclick = () => {
      box.value = `${command} `;
      box.focus();
    };
    return h("button", { type: "button", onclick }, h("strong", {}, command), " ", usage, h("small", {}, description));
  };

  picker.onchange = () => {
    attach([...attached, ...picker.files]);
    picker.value = "";
  };
  box.oninput = () => {
    const word = box.value.split(" ")[0];
    paint(hints, world.commands.filter(({ command }) => word && command.startsWith(word)), hint);
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [text, files] = [box.value.trim(), attached];
    if (!text && !files.length) return;
    box.value = "";
    box.oninput();
    attach([]);
    if (await send(text, await upload(files))) return;
    box.value ||= text;
    attach(files);
  };

  const attachButton = h("button.quiet", { type: "button", onclick: () => picker.click() }, "Attach");
  form.append(hints, tray, box, h("div.tools", {}, extras, attachButton, picker, h("button.primary", {}, "Send")));
  return box;
}
