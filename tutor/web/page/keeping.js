// What the browser keeps: a copy of the progress file, a journal of what was written since, and the learner's files.
const NAME = "linkage-tutor";

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Keeper {
  constructor(onTrouble) {
    this.onTrouble = onTrouble;
  }

  async load() {
    try {
      const opening = indexedDB.open(NAME, 1);
      opening.onupgradeneeded = () => {
        for (const name of ["copy", "journal", "files"]) opening.result.createObjectStore(name, { autoIncrement: true });
      };
      this.database = await result(opening);
      const reading = this.database.transaction(["copy", "journal", "files"]);
      const [journal, files] = ["journal", "files"].map((name) => reading.objectStore(name));
      const requests = [reading.objectStore("copy").get(0), journal.getAll(), journal.getAllKeys(), files.getAll()];
      const [copy, entries, keys, kept] = await Promise.all(requests.map(result));
      this.upTo = keys.at(-1) ?? copy?.upTo ?? 0;
      return { copy: copy?.bytes, journal: entries, files: kept };
    } catch {
      this.giveUp();
      return { journal: [], files: [] };
    }
  }

  // What is kept is left as it is.
  giveUp() {
    this.database = undefined;
    this.onTrouble();
  }

  change(names, how) {
    if (!this.database) return;
    try {
      const transaction = this.database.transaction(names, "readwrite");
      transaction.onabort = this.onTrouble;
      how(...names.map((name) => transaction.objectStore(name)));
    } catch {
      this.onTrouble();
    }
  }

  // The new copy holds the journal as it was loaded. Another tab may have made a later one meanwhile.
  fold(bytes) {
    this.change(["copy", "journal"], (copy, journal) => {
      copy.get(0).onsuccess = ({ target }) => {
        if (target.result?.upTo > this.upTo) return;
        copy.put({ bytes, upTo: this.upTo }, 0);
        journal.delete(IDBKeyRange.upperBound(this.upTo));
      };
    });
  }

  note(transaction) {
    this.change(["journal"], (journal) => journal.add(transaction));
  }

  keep(file) {
    this.change(["files"], (files) => files.put(file, file.path));
  }
}
