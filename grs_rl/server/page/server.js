// Requests to the API. A failure is an Error whose message can be shown.

const SILENT = "The server does not answer. Is grs-rl serve still running?";

function unanswered(error) {
  throw error.name === "AbortError" ? error : new Error(SILENT);
}

export async function ask(path, request = {}) {
  const token = location.hash.match(/^#token=(.+)/)?.[1];
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { ...request, headers }).catch(unanswered);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(refusal.error);
}

export function post(path, fields, signal) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return ask(path, { method: "POST", body, signal });
}

// Lists of the JSON lines that have come so far.
export async function* arrivals(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(unanswered);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    if (lines.length) yield lines.map((line) => JSON.parse(line));
  }
}
