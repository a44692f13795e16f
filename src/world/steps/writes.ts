/** Describes document writes as plain data, and sends them by Foundry's ordinary document calls. */

import { maybe } from "../../rules/maybe";
import { untyped, type AnyDoc, type Paths } from "../documents";
import { MODULE } from "../module";

interface Data {
  ActiveEffect: { create: ActiveEffect.CreateData; update: ActiveEffect.UpdateData };
  ChatMessage: { create: ChatMessage.CreateData; update: ChatMessage.UpdateData };
  Setting: { create: Setting.CreateData; update: Setting.UpdateData };
  User: { create: never; update: User.UpdateData };
}

export interface Write {
  action: "create" | "update" | "delete";
  documentName: string;
  parent: AnyDoc | null;
  id: string;
  /** The name by which the GM is told of this write if it fails. */
  name: string;
  data?: object;
  document?: AnyDoc;
  options?: object;
}

/**
 * The stamp that the referee puts in the options of each write, where every client's hooks can read it. A stamp
 * lets the GMs' tabs recognise a write that the server stored after its referee had been replaced.
 */
export interface Stamp {
  /** The id of the claim under which the write was sent. A claim is what makes one GM's tab the referee. */
  [MODULE]: string;
  /**
   * Set on a tow, which is a token's move after the token that holds or carries it. `ids` are the movements that
   * the tow answers, and `tows` are all the tows that answer them, this one included.
   */
  clinchFollows?: { ids: string[]; tows: object[] };
}

/** The stamp on a write, if a GM sent the write. A player could put a false stamp in a write's options. */
export function stampOn(options: object, userId: string): Stamp | undefined {
  return MODULE in options && game.users.get(userId)?.isGM ? (options as Stamp) : undefined;
}

export function labelOf(document: AnyDoc | null, documentName: string): string {
  return document?.name ?? game.i18n.localize(`DOCUMENT.${documentName}`);
}

export function creation<Name extends keyof Data>(
  documentName: Name,
  parent: AnyDoc | null,
  data: Data[Name]["create"] & { _id: string },
  options?: object,
): Write {
  return replayedCreation(documentName, parent, data, options);
}

/** A creation whose data comes from a card's journal, and so has no type that the compiler knows. */
export function replayedCreation(
  documentName: string,
  parent: AnyDoc | null,
  data: { _id: string | null },
  options?: object,
): Write {
  const name = labelOf(parent, documentName);
  return { action: "create", documentName, parent, id: data._id ?? "", name, data, options };
}

export function removal(document: AnyDoc): Write {
  const { documentName, parent, id } = document;
  return { action: "delete", documentName, parent, id: id ?? "", name: labelOf(document, documentName) };
}

export function change<Doc extends AnyDoc & { documentName: keyof Data }>(
  document: Doc,
  data: Data[Doc["documentName"]]["update"],
): Write {
  return { ...removal(document), action: "update", data, document };
}

/** An update by dotted paths, which Foundry's types cannot check. */
export function pathChange(document: AnyDoc, data: Paths): Write {
  return { ...removal(document), action: "update", data, document };
}

/** Groups the writes that can share one request: those with the same action, collection and options. */
function grouped(writes: Write[]): [Write, ...Write[]][] {
  const groups = new Map<string, [Write, ...Write[]]>();
  for (const write of writes) {
    const key = JSON.stringify([write.action, write.documentName, write.parent?.uuid, write.options]);
    groups.set(key, [...(groups.get(key) ?? []), write] as [Write, ...Write[]]);
  }
  return [...groups.values()];
}

/** A fresh options object for one request, because Foundry writes into the options that it is given. */
function optionsFor(
  { action, parent, options }: Write,
  stamp: Stamp,
): Stamp & { parent: AnyDoc | null; keepId?: true } {
  return { ...options, ...stamp, parent, ...maybe(action === "create" && { keepId: true }) };
}

function entryOf({ action, id, data }: Write): unknown {
  return action === "delete" ? id : { ...data, _id: id };
}

function among(documents: unknown, { id }: Write): boolean {
  return [documents].flat().some((each) => (each as AnyDoc | undefined)?.id === id);
}

export interface Sent {
  /** The writes that the server stored. A vetoed write is simply missing. */
  stored: Set<Write>;
  error?: Error;
}

/** The unlinked token whose delta stores the document that a write changes, if any. */
function deltaOwner({ parent }: Write): string | undefined {
  let token = parent;
  while (token && token.documentName !== "Token") token = token.parent;
  return token?.uuid;
}

/**
 * Splits writes into lots, each of which can be sent at once. An unlinked token's actor, items and effects are all
 * stored in one document, its delta. Nobody has measured whether two requests that change a delta at once both
 * survive, so each lot has at most one request for each delta.
 */
export function inLots(writes: Write[]): Write[][] {
  const lots: Write[][] = [];
  const requests = new Map<string, number>();
  for (const group of grouped(writes)) {
    const token = deltaOwner(group[0]);
    const earlier = token ? (requests.get(token) ?? 0) : 0;
    if (token) requests.set(token, earlier + 1);
    (lots[earlier] ??= []).push(...group);
  }
  return lots;
}

function sendGroup(group: [Write, ...Write[]], stamp: Stamp): Promise<unknown> {
  const [{ action, documentName, document, data = {} }] = group;
  const options = optionsFor(group[0], stamp);
  // A single update goes through the document's own `update`, which a game system may override.
  if (document && group.length === 1) return untyped(document).update(data, options);
  type Statics = Record<
    `${Write["action"]}Documents`,
    (entries: unknown[], options: object) => Promise<unknown>
  >;
  const documentClass = foundry.utils.getProperty(CONFIG, `${documentName}.documentClass`) as
    Statics | undefined;
  return documentClass?.[`${action}Documents`](group.map(entryOf), options) ?? Promise.resolve();
}

/** Sends writes at the same time, one request for each group. Any request may fail while the others are stored. */
export async function sendTogether(writes: Write[], stamp: Stamp): Promise<Sent> {
  const sent: Sent = { stored: new Set() };
  await Promise.all(
    grouped(writes).map(async (group) => {
      try {
        const documents = await sendGroup(group, stamp);
        for (const write of group) if (among(documents, write)) sent.stored.add(write);
      } catch (error) {
        sent.error ??= error as Error;
      }
    }),
  );
  return sent;
}
