// Calls to the server. An action answers with one JSON event a line, and aborting cancels it.

const GONE = "the server is not answering; is compare serve still running?";
const BUSY_TRIES = 15;

export class Refusal extends Error {
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

async function post(path, fields, signal) {
  const body = JSON.stringify(fields);
  const headers = { "Content-Type": "application/json" };
  for (let tries = 1; ; tries++) {
    const response = await fetch(`/api/${path}`, { method: "POST", headers, body, signal });
    if (response.status !== 429 || tries === BUSY_TRIES) return response;
    // A task that was just cancelled keeps its place for a moment.
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function lastEvent(response, signal, onEvent) {
  if (!response.ok) return response.json();
  let last = {};
  for await (last of events(response)) {
    signal?.throwIfAborted();
    onEvent(last);
  }
  return last;
}

/** The action's result. Throws a Refusal, or the signal's reason once it is aborted. */
export async function call(path, fields, signal, onEvent = () => {}) {
  const last = await post(path, fields, signal)
    .then((response) => lastEvent(response, signal, onEvent))
    .catch(() => ({}));
  signal?.throwIfAborted();
  if (last.event !== "result") throw new Refusal(last.error ?? GONE, last.field);
  return last;
}
