// Keeps the device's files in IndexedDB. The tab that opened them last owns them, and no other can write.

const FILES = "files";
const OWNER = "owner";
const CHIP = "chip";
const CHIP_BYTES = 6;

/** Other sites under the same address have other paths, and so other games. */
export const NAME = `dice-pyramid ${new URL(".", location.href).pathname}`;

export class Displaced extends Error {}

/** @param {number} count */
export function randomHex(count) {
  return [...crypto.getRandomValues(new Uint8Array(count))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {IDBTransaction} transaction @returns {Promise<void>} */
function finished(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Displaced());
  });
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  constructor() {
    this.tab = randomHex(8);
    this.chip = randomHex(CHIP_BYTES);
    /** As they were when the page opened, by path. @type {Map<string, Uint8Array>} */
    this.files = new Map();
    /** @type {IDBDatabase | null} */
    this.database = null;
    this.isRead = false;
    /** Whose they are, as far as this tab knows. @type {string | undefined} */
    this.owner = undefined;
  }

  /** Reads everything and takes it over, in one transaction. If the storage is full, it only reads. */
  async open() {
    this.database = await openDatabase();
    const transaction = this.database.transaction(FILES, "readwrite");
    const table = transaction.objectStore(FILES);
    const [keys, values] = [table.getAllKeys(), table.getAll()];
    values.onsuccess = () => {
      const stored = new Map(keys.result.map((key, index) => [String(key), values.result[index]]));
      this.chip = stored.get(CHIP) ?? this.chip;
      this.owner = stored.get(OWNER);
      this.files = new Map([...stored].filter(([key]) => key.includes("/")));
      this.isRead = true;
      table.put(this.chip, CHIP);
      table.put(this.tab, OWNER);
    };
    try {
      await finished(transaction);
      this.owner = this.tab;
    } catch (error) {
      if (!this.isRead) throw error;
    }
  }

  /** Stores all of the changes or none. A file that is gone is null. @param {Map<string, Uint8Array | null>} changes */
  async write(changes) {
    if (!this.isRead) throw new Error("What was stored could not be read, so it must not be written over");
    try {
      await this.commit(changes);
    } catch (error) {
      if (error instanceof Displaced) throw error;
      this.database?.close();
      this.database = await openDatabase(); // Safari drops the connection of a page that has been in the background
      await this.commit(changes);
    }
  }

  /** @param {Map<string, Uint8Array | null>} changes */
  async commit(changes) {
    const transaction = /** @type {IDBDatabase} */ (this.database).transaction(FILES, "readwrite");
    const table = transaction.objectStore(FILES);
    const owner = table.get(OWNER);
    owner.onsuccess = () => {
      if (owner.result !== this.owner) transaction.abort();
    };
    table.put(this.chip, CHIP);
    table.put(this.tab, OWNER);
    for (const [path, bytes] of changes) {
      if (bytes) table.put(bytes, path);
      else table.delete(path);
    }
    await finished(transaction);
    this.owner = this.tab;
  }
}
