// Reviews in the browser's own storage. A file is written once, and its review after each change.

const STORES = ["reviews", "files"];
let database = null;

function finished(request, event) {
  return new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error ?? new Error("it was refused"));
  });
}

function opened() {
  const request = indexedDB.open("grs-rl");
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return finished(request, "onsuccess");
}

async function transact(mode, work) {
  const transaction = (await (database ??= opened())).transaction(STORES, mode);
  const requests = work(...STORES.map((name) => transaction.objectStore(name)));
  await finished(transaction, "oncomplete");
  return requests.map((request) => request?.result);
}

export function keep(review, bytes) {
  return transact("readwrite", (reviews, files) => [
    reviews.put(review, review.id),
    bytes && files.put(bytes, review.id),
  ]);
}

export function recall(id) {
  return transact("readonly", (...stores) => stores.map((store) => store.get(id)));
}

export function forget(id) {
  return transact("readwrite", (...stores) => stores.map((store) => store.delete(id)));
}

export async function allKept() {
  const [reviews] = await transact("readonly", (store) => [store.getAll()]);
  return reviews.sort((a, b) => b.begun - a.begun);
}
