import { isV14 } from "../version.js";
import { modify } from "./database.js";

const parents = new WeakMap();

/** Foundry writes its operation into the caller's options, so a parent left there would misdirect the next write. */
function within(options, parent) {
  if (parents.has(options) && parents.get(options) !== parent)
    throw new Error("Foundry changes the options that it is given, so each write needs its own object.");
  parents.set(options, parent);
  return { ...options, parent };
}

/** The half of a document that writes to the server, and the methods that subclasses use to take part. */
export class Persistent {
  static async createDocuments(data = [], options = {}) {
    return modify({ ...options, action: "create", documentName: this.documentName, data });
  }

  static async updateDocuments(updates = [], options = {}) {
    return modify({ ...options, action: "update", documentName: this.documentName, updates });
  }

  static async deleteDocuments(ids = [], options = {}) {
    return modify({ ...options, action: "delete", documentName: this.documentName, ids });
  }

  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  async update(changes = {}, options = {}) {
    const [updated] = await this.constructor.updateDocuments(
      [{ ...changes, _id: this.id }],
      this.#within(options),
    );
    return updated;
  }

  async delete(options = {}) {
    const [deleted] = await this.constructor.deleteDocuments([this.id], this.#within(options));
    return deleted;
  }

  #within(options) {
    return { ...within(options, this.parent), pack: this.pack };
  }

  async createEmbeddedDocuments(name, data = [], options = {}) {
    return this.getEmbeddedCollection(name).documentClass.createDocuments(data, within(options, this));
  }

  async updateEmbeddedDocuments(name, updates = [], options = {}) {
    return this.getEmbeddedCollection(name).documentClass.updateDocuments(updates, within(options, this));
  }

  async deleteEmbeddedDocuments(name, ids = [], options = {}) {
    return this.getEmbeddedCollection(name).documentClass.deleteDocuments(ids, within(options, this));
  }

  _assertScope(scope) {
    if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return;
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }

  async setFlag(scope, key, value) {
    this._assertScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    this._assertScope(scope);
    const path = ["flags", scope, ...key.split(".")];
    if (isV14()) return this.update({ [path.join(".")]: new foundry.data.operators.ForcedDeletion() });
    return this.update({ [[...path.slice(0, -1), `-=${path.at(-1)}`].join(".")]: null });
  }

  async _preCreate() {}

  async _preUpdate() {}

  async _preDelete() {}

  _onCreate() {}

  _onUpdate() {}

  _onDelete() {}

  _onCreateDescendantDocuments() {}

  _onUpdateDescendantDocuments() {}

  _onDeleteDescendantDocuments() {}

  static async _preUpdateOperation() {}

  static async _onCreateOperation() {}

  static async _onUpdateOperation() {}

  static async _onDeleteOperation() {}
}
