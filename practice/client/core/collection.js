/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(key, { strict = false } = {}) {
    const entry = super.get(key);
    if (strict && entry === undefined) {
      throw new Error(`${this.documentName ?? "The key"} "${key}" does not exist!`);
    }
    return entry;
  }

  getName(name, { strict = false } = {}) {
    const entry = this.find((candidate) => candidate.name === name);
    if (strict && !entry) throw new Error(`An entry with name ${name} does not exist in the collection`);
    return entry;
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  map(transform) {
    return this.contents.map(transform);
  }

  reduce(reducer, initial) {
    return this.contents.reduce(reducer, initial);
  }

  some(test) {
    return this.contents.some(test);
  }

  every(test) {
    return this.contents.every(test);
  }

  forEach(visit) {
    this.contents.forEach((entry) => visit(entry));
  }

  toJSON() {
    return this.map((entry) => entry?.toJSON?.() ?? entry);
  }
}

export class DocumentCollection extends Collection {
  #documentName;

  constructor(documentName) {
    super();
    this.#documentName = documentName;
  }

  get documentName() {
    return this.#documentName;
  }

  get documentClass() {
    return CONFIG[this.#documentName].documentClass;
  }

  toObject() {
    return this.map((document) => document.toObject());
  }
}
