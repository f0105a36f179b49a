// Users' text enters the page only as text nodes.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function say(status, error = "") {
  $("status").textContent = status;
  $("error").textContent = error;
}

export function complain(error) {
  if (error.name !== "AbortError") say("", error.message);
}
