/** What Clinch does when actors, items, effects, tokens and scenes change. */

import { knownSeat, leaveBrawl } from "../../rules/brawl/brawl";
import { locksOn } from "../../rules/brawl/hands";
import { removeLock } from "../../rules/brawl/locks";
import { noMarks } from "../../rules/creatures/creature";
import { endHold } from "../../rules/settle";
import { storedBrawls } from "../../world/brawl-store";
import {
  keyOf,
  ownerOf,
  rawFlag,
  type ActorDoc,
  type EffectDoc,
  type ItemDoc,
  type SceneDoc,
  type TokenDoc,
} from "../../world/documents";
import { isLasting, isSet, markOn } from "../../world/marks/flag";
import { isOwnWrite } from "../../world/module";
import { bearsOurs, enrol, tokenBearsOurs } from "../../world/roster";
import { currentAdapter } from "../../world/system";
import { castMember } from "../cards/cast";
import { gmIds } from "../cards/placement";
import { upkeep } from "../transport/queue";
import { fighters, fightersOf, tidy, tidyAll } from "./tidy";

const untidy = new Set<string>();

/** Many hooks can fire for one change, and they share one job. */
function tidySoon(ids: string[]): void {
  if (!ids.length) return;
  const first = untidy.size === 0;
  for (const id of ids) untidy.add(id);
  if (!first) return;
  let taken = false;
  void upkeep(() => {
    const batch = [...untidy];
    untidy.clear();
    taken = true;
    return tidy(batch);
  }).finally(() => taken || untidy.clear());
}

export function onActorChanged(actor: ActorDoc, options: object): void {
  if (actor.pack) return;
  if (bearsOurs(actor)) enrol(keyOf(actor));
  if (game.user.isActiveGM && !isOwnWrite(options)) tidySoon(fightersOf(actor));
}

export function onEmbeddedChanged(document: EffectDoc | ItemDoc, options: object): void {
  const actor = ownerOf(document);
  if (actor) onActorChanged(actor, options);
}

/** Equipping an item from the sheet is another way of picking it up. */
export function onItemUpdated(item: ItemDoc, changed: object, options: object): void {
  onEmbeddedChanged(item, options);
  if (!item.parent || isOwnWrite(options) || rawFlag(item, "ground") === undefined) return;
  const equipping = Object.entries(currentAdapter()?.itemUpdate(item, { equipped: true }) ?? {});
  if (!equipping.some(([path, value]) => foundry.utils.getProperty(changed, path) === value)) return;
  const creature = keyOf(item.parent);
  void upkeep(() =>
    tidy([creature], { play: (bout) => bout.cause({ kind: "forget", creature, item: item.id ?? "" }) }),
  );
}

/** Deleting one of our effects ends what it stood for. The GM is told if a player did it. */
export function onEffectDeleted(effect: EffectDoc, options: object, userId: string): void {
  const actor = ownerOf(effect);
  const flag = markOn(effect);
  if (!actor || !flag || isOwnWrite(options) || flag.body !== keyOf(actor))
    return onEmbeddedChanged(effect, options);
  const user = game.users.get(userId);
  const byPlayer = user && !user.isGM && !isLasting(flag.kind);

  void upkeep(() =>
    tidy([flag.body], {
      whisper: byPlayer ? gmIds() : undefined,
      play(bout) {
        const target = bout.body(flag.body);
        if (!target || isSet(target.body.marks[flag.kind])) return;
        if (byPlayer) bout.tell("playerRemoved", { user: user.name, effect: effect.name, target });
        if (flag.kind === "knockedOut") target.body.marks.nonlethal = 0;
        for (const lock of locksOn(bout, target)) {
          const ends = flag.kind === "locks" || (flag.kind === "suffocating" && lock.limb === "neck");
          if (ends) removeLock(bout, knownSeat(bout, target).brawl, lock);
          if (ends && lock.limb === "neck") target.body.marks.suffocating = null;
        }
      },
    }),
  );
}

/** A new token may be a copy of one that bears our effects. */
export function onTokensCreated(tokens: TokenDoc[]): void {
  const copies = tokens.filter((token) => tokenBearsOurs(token)).map(({ uuid }) => uuid);
  copies.forEach(enrol);
  tidySoon(copies);
}

export function onSceneCreated(scene: SceneDoc): void {
  onTokensCreated(scene.tokens.contents);
  if (storedBrawls(scene).length) void upkeep(() => tidy([]));
}

/** A token with another actor is another creature: it leaves its fights, and sheds anything that lay dormant on it. */
function onRelinked(token: TokenDoc): Promise<void> {
  return tidyAll({
    play(bout) {
      const creature = bout.creature(token.uuid);
      if (!creature || creature.body.frozen) return;
      for (const brawl of bout.brawls) {
        const brawler = brawl.brawlers.find(({ id }) => id === token.uuid);
        if (brawler) leaveBrawl(bout, { brawl, brawler });
      }
      for (const victim of bout.marked()) {
        for (const hold of victim.body.marks.holds)
          if ([hold.holder, hold.target].includes(token.uuid)) endHold(bout, victim, hold);
      }
      if (!token.actorLink) creature.body.marks = noMarks();
    },
  });
}

export function onTokenUpdated(token: TokenDoc, changed: object): void {
  const relinked = "actorLink" in changed || "actorId" in changed;
  if (!relinked && !["delta", "name", "hidden", "width"].some((key) => key in changed)) return;
  if (tokenBearsOurs(token)) enrol(token.uuid);
  const all = game.user.isActiveGM ? fighters() : [];
  if (!all.includes(token.uuid)) return;
  if (relinked) void upkeep(() => onRelinked(token));
  // Its victims' effects name it.
  else tidySoon("delta" in changed ? [token.uuid] : all);
}

/** Deleting a parent fires no hooks for its children, so whatever is left is looked over. */
export function onDeleted(tokens: TokenDoc[]): void {
  const all = game.user.isActiveGM ? fighters() : [];
  const departed = tokens.filter(({ uuid }) => all.includes(uuid)).map(castMember);
  if (all.length) void upkeep(() => tidyAll({ departed }));
}
