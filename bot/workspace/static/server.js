// The page's only contact with the workspace: pictures come in, gestures go out.
import { toast } from "./dom.js";

/** The latest picture of the workspace, as one person sees it. */
export const world = {};
let socket;

export function watch(user, onChange) {
  socket?.close();
  const mine = (socket = new WebSocket(`ws://${location.host}/page/watch/${encodeURIComponent(user)}`));
  mine.onmessage = (frame) => {
    Object.assign(world, JSON.parse(frame.data), { stopped: false });
    onChange();
  };
  mine.onclose = () => {
    if (socket !== mine) return;
    world.stopped = true;
    if (world.me) onChange();
    setTimeout(() => socket === mine && watch(user, onChange), 1000);
  };
}

/** The answer, or nothing after telling the person why not. */
async function post(path, body) {
  try {
    const answer = await (await fetch(path, { method: "POST", body })).json();
    return answer.error ? toast(answer.error) : answer;
  } catch {
    return toast("The workspace did not answer. Is nextbest demo still running?");
  }
}

export const perform = (gesture) => post(`/page/do/${world.me}`, JSON.stringify(gesture));

export const fileNames = new Map();

/** The ids of the files that arrived. */
export async function upload(files) {
  const send = async (file) => {
    const answer = await post(`/page/upload/${world.me}?name=${encodeURIComponent(file.name)}`, file);
    if (answer) fileNames.set(answer.id, file.name);
    return answer?.id;
  };
  return (await Promise.all([...files].map(send))).filter(Boolean);
}
