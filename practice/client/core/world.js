import { DocumentCollection } from "./collection.js";
import { handle } from "./connection.js";
import { COLLECTIONS, WORLD_DOCUMENTS } from "./data/schemas.js";

class Users extends DocumentCollection {
  get current() {
    return game.user;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }

  get activeGM() {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  getDesignatedUser(test) {
    return this.filter(test).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

class Scenes extends DocumentCollection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get viewed() {
    return this.find((scene) => scene.isView);
  }

  get current() {
    return this.viewed ?? this.active;
  }
}

class Combats extends DocumentCollection {
  get combats() {
    return this.filter((combat) => !combat.scene || combat.scene === game.scenes.current);
  }

  get active() {
    return this.combats.find((combat) => combat.active);
  }

  get viewed() {
    return this.active ?? this.combats[0] ?? null;
  }
}

class Messages extends DocumentCollection {
  async flush() {
    await this.documentClass.deleteDocuments([], { deleteAll: true });
  }
}

const KINDS = { User: Users, Scene: Scenes, Combat: Combats, ChatMessage: Messages };

export function loadCollection(documentName, sources) {
  const collection = new (KINDS[documentName] ?? DocumentCollection)(documentName);
  game.collections.set(documentName, collection);
  for (const source of sources) collection.set(source._id, new collection.documentClass(source));
  return collection;
}

/** Until this has run, as during `init`, there is no `game.user` and there are no collections. */
export function loadWorld({ world, active }) {
  const documentNames = WORLD_DOCUMENTS.filter((name) => name !== "Setting");
  for (const name of documentNames) game[COLLECTIONS[name]] = loadCollection(name, world[COLLECTIONS[name]]);
  for (const id of active) game.users.get(id).active = true;
  game._documentsReady = true;
  for (const name of documentNames)
    for (const document of game[COLLECTIONS[name]]) document._safePrepareData();

  handle("presence", ({ userId, active: connected }) => {
    const user = game.users.get(userId);
    if (!user) return;
    user.active = connected;
    Hooks.callAll("userConnected", user, connected);
  });
  handle("activity", ({ userId, activity }) => game.users.get(userId)._onActivity(activity));
}
