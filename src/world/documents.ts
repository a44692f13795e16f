/** Finding documents. A body's key is its world actor's UUID, or for an unlinked token, the token's. */

import { MODULE } from "./module";

export type ActorDoc = Actor.Implementation;
export type TokenDoc = TokenDocument.Implementation;
export type ItemDoc = Item.Implementation;
export type EffectDoc = ActiveEffect.Implementation;
export type SceneDoc = Scene.Implementation;
export type UserDoc = User.Implementation;

/** What every document can do, for code that handles several types by path. */
export interface AnyDoc {
  uuid: string;
  _source: object;
  update(changes: object, options?: object): Promise<unknown>;
  createEmbeddedDocuments(type: string, data: object[], options?: object): Promise<unknown>;
  deleteEmbeddedDocuments(type: string, ids: string[], options?: object): Promise<unknown>;
}

/** Foundry's types tie each write to one document's schema, which paths that an adapter supplies cannot meet. */
export function loosely(document: { uuid: string }): AnyDoc {
  return document as AnyDoc;
}

export function tokenAt(uuid: string): TokenDoc | undefined {
  const [, scene = "", token = ""] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  return game.scenes.get(scene)?.tokens.get(token);
}

export function keyOf(actor: ActorDoc): string {
  return (actor.token ?? actor).uuid;
}

/** The actor of a token's UUID or of a body's key. */
export function actorAt(uuid: string): ActorDoc | undefined {
  return uuid.startsWith("Actor.")
    ? game.actors.get(uuid.slice("Actor.".length))
    : (tokenAt(uuid)?.actor ?? undefined);
}

/** Undefined for a body that is gone, which includes a token that has since been linked. */
export function bodyAt(key: string): ActorDoc | undefined {
  const actor = actorAt(key);
  return actor && keyOf(actor) === key ? actor : undefined;
}

export function documentAt(uuid: string): AnyDoc | undefined {
  try {
    const found: unknown = foundry.utils.fromUuidSync(uuid);
    return (found as AnyDoc | null) ?? undefined;
  } catch {
    // A synthetic actor's UUID can throw once its token is linked or deleted.
    return undefined;
  }
}

export function ownerOf({ parent }: EffectDoc | ItemDoc): ActorDoc | null {
  return parent instanceof Item ? parent.parent : parent;
}

/** The tokens on any scene that are this body. */
export function tokensOf(actor: ActorDoc): TokenDoc[] {
  if (actor.token) return [actor.token];
  return actor.getDependentTokens({ linked: true }).filter((token) => tokenAt(token.uuid) === token);
}

export function gmIds(): string[] {
  return game.users.filter((user) => user.isGM).map(({ id }) => id);
}

export function owns(user: UserDoc, id: string): boolean {
  return user.isGM || Boolean(actorAt(id)?.testUserPermission(user, "OWNER"));
}

/** One of our flags, from a document or its stored data, not yet checked. */
export function rawFlag(holder: object | null | undefined, name: string): unknown {
  return (holder as { flags?: Record<string, Record<string, unknown> | undefined> } | undefined)?.flags?.[
    MODULE
  ]?.[name];
}

export function storedAt(document: { _source: object }, path: string): unknown {
  return foundry.utils.getProperty(document._source, path);
}
