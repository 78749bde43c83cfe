// What the browser keeps between visits. A browser may refuse, and the page then works without.

/** Raise the number if what is stored changes shape. */
const PREFIX = "crosscheck-1/";

/** A window's own storage comes first, so that two windows do not trade their work on a reload. */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Says whether it was kept. */
export function store(key, value) {
  try {
    const text = JSON.stringify(value);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Files are too large for localStorage. */
async function withFiles(use) {
  try {
    const opening = indexedDB.open(PREFIX);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await finished(opening);
    return await finished(use(database.transaction("files", "readwrite").objectStore("files")));
  } catch {
    return undefined;
  }
}

export const recallFile = (key) => withFiles((files) => files.get(key));

export const storeFile = (key, file) => withFiles((files) => files.put(file, key));
