/** Finds Foundry's documents by UUID or by actor key, and reads their flags. */

import { MODULE } from "./module";
import { same } from "./storage/compare";

export type ActorDoc = Actor.Implementation;
export type TokenDoc = TokenDocument.Implementation;
export type ItemDoc = Item.Implementation;
export type EffectDoc = ActiveEffect.Implementation;
export type SceneDoc = Scene.Implementation;
export type UserDoc = User.Implementation;

export interface AnyDoc {
  id: string | null;
  uuid: string;
  documentName: string;
  name?: string | null;
  parent: AnyDoc | null;
  _source: object;
}

/** Values by their paths in a game system's data, which only its adapter knows. */
export type SystemPaths = Record<`system.${string}`, unknown>;

/** Values by their dotted paths. */
export type Paths = Record<string, unknown>;

interface Untyped {
  update(changes: object, options: object): Promise<unknown>;
}

/** Lets a document be updated with data that Foundry's types cannot check: an adapter's paths, or a card's journal. */
export function untyped(document: AnyDoc): Untyped {
  return document as AnyDoc & Untyped;
}

export function tokenAt(uuid: string): TokenDoc | undefined {
  const [, scene = "", token = ""] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  return game.scenes.get(scene)?.tokens.get(token);
}

/**
 * An actor's key: the actor's UUID, or the token's UUID if the actor belongs to an unlinked token. Flags and
 * journals store the key under the name `body`.
 */
export function keyOf(actor: ActorDoc): string {
  return (actor.token ?? actor).uuid;
}

/** The actor for a token's UUID or an actor's key. */
export function actorAt(uuid: string): ActorDoc | undefined {
  return uuid.startsWith("Actor.")
    ? game.actors.get(uuid.slice("Actor.".length))
    : (tokenAt(uuid)?.actor ?? undefined);
}

/** The actor with this key. Undefined if that actor is gone, as an unlinked token's is once the token is linked. */
export function actorByKey(key: string): ActorDoc | undefined {
  const actor = actorAt(key);
  return actor && keyOf(actor) === key ? actor : undefined;
}

export function worldSettings(): foundry.documents.collections.WorldSettings {
  return game.settings.storage.get("world") as foundry.documents.collections.WorldSettings;
}

export function documentAt(uuid: string): AnyDoc | undefined {
  // Settings are not among the game's collections, where `fromUuidSync` looks.
  if (uuid.startsWith("Setting.")) return worldSettings().get(uuid.slice("Setting.".length));
  try {
    const found: unknown = foundry.utils.fromUuidSync(uuid);
    return (found as AnyDoc | null) ?? undefined;
  } catch {
    // Looking up an unlinked token's actor can throw once the token is linked or deleted.
    return undefined;
  }
}

export function ownerOf({ parent }: EffectDoc | ItemDoc): ActorDoc | null {
  return parent instanceof Item ? parent.parent : parent;
}

/** The actor's own tokens, on every scene. */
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

/** The unchecked value of one of Clinch's flags, from a document or from a document's stored data. */
export function rawFlag(holder: unknown, name: string): unknown {
  return (holder as { flags?: Record<string, Record<string, unknown> | undefined> } | undefined)?.flags?.[
    MODULE
  ]?.[name];
}

export function sourceAt(document: { _source: object }, path: string): unknown {
  return foundry.utils.getProperty(document._source, path);
}

export function isMine({ id }: { id: string }): boolean {
  return owns(game.user, id);
}

/** The path to delete in order to remove one of Clinch's flags. For the last flag, that is `flags.clinch` itself. */
export function flagPathToRemove(document: AnyDoc, flag: string): string {
  const ours = `flags.${MODULE}`;
  return same(Object.keys(sourceAt(document, ours) ?? {}), [flag]) ? ours : `${ours}.${flag}`;
}
