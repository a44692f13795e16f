/** The actions that only a GM can ask for. */

import * as v from "valibot";
import { releaseLock } from "../../rules/brawl/locks";
import { creaturesIn, MAX_BRAWLERS, seatOf } from "../../rules/brawl/brawl";
import { setProfile } from "../../rules/creatures/correct";
import * as overrides from "../../rules/overrides";
import { refuse, Refused } from "../../rules/refusal";
import { TIMED_CONDITIONS } from "../../rules/vocabulary";
import { combatOn } from "../../world/combat";
import { bodyAt, tokensOf } from "../../world/documents";
import type { StoredCreature } from "../../world/draft";
import { scanWorld } from "../../world/roster";
import { planDisown } from "../../world/steps/mark";
import type { LiveBout } from "../bout";
import { action, derived, type Action } from "./action";
import { amount, between, flag, formula, LIMITS, listOf, oneOf, text, whole } from "./fields";
import { items, limb, limbCount, one, pair } from "./moves";

const { optional, nullish } = v;
const bonus = nullish(whole(-LIMITS.modifier, LIMITS.modifier));

const profile = v.strictObject({
  hp: optional(
    v.strictObject({ value: optional(whole(-LIMITS.amount, LIMITS.amount)), max: optional(amount) }),
  ),
  ac: bonus,
  attack: bonus,
  strength: bonus,
  limbs: nullish(limbCount),
  controlDice: nullish(formula),
  reach: nullish(between(0, LIMITS.amount)),
  smallWeapons: nullish(items),
  ...v.entriesFromList(["canFight", "naturalWeapon", "breathes", "finisherImmune"], nullish(flag)),
});

/** Everything on a scene, or with none named, in the world. */
function sceneScope(bout: LiveBout, scene: string | undefined, keys: string[]): overrides.Scope {
  if (scene !== undefined && !game.scenes.has(scene)) throw new Refused(refuse("invalid", "noScene"));
  const isThere = (key: string): boolean => {
    const actor = bodyAt(key);
    return !scene || Boolean(actor && tokensOf(actor).some((token) => token.parent?.id === scene));
  };
  return {
    creatures: keys
      .filter(isThere)
      .flatMap((key) => bout.body(key) ?? [])
      .filter(({ body }) => !body.frozen),
    brawls: bout.brawls.filter((brawl) => brawl.scene === (scene ?? brawl.scene)),
  };
}

/** These creatures, and all who share a brawl with them. */
function creatureScope(bout: LiveBout, ids: string[]): overrides.Scope {
  const named: StoredCreature[] = ids.flatMap((id) => bout.creature(id) ?? []);
  const brawls = [...new Set(named.flatMap((creature) => seatOf(bout, creature)?.brawl ?? []))];
  const creatures = [...named, ...brawls.flatMap((brawl) => creaturesIn(bout, brawl))];
  return { creatures: creatures.filter(({ body }) => !body.frozen), brawls };
}

const ON_BRAWL = { card: "brawl" } as const;
const PLAIN = { card: "plain" } as const;
const LENIENT = { card: "plain", lenient: true } as const;

export const RULINGS: Record<string, Action> = {
  setControl: action(overrides.setControl, (roles) => ({ ...pair(roles), cp: amount }), { card: "pair" }),
  setPoints: action(overrides.setPoints, (roles) => ({ ...one(roles), points: amount }), ON_BRAWL),
  setNonlethal: action(overrides.setNonlethal, (roles) => ({ ...one(roles), amount }), PLAIN),
  lock: action(overrides.lock, (roles) => ({ ...pair(roles), limb, item: optional(text) }), ON_BRAWL),
  unlock: action(releaseLock, (roles) => ({ ...pair(roles), limb }), ON_BRAWL),
  release: action(overrides.release, one, LENIENT),
  endBrawl: action(overrides.endBrawl, one, { card: "brawl", lenient: true }),
  setHands: action(overrides.setHands, (roles) => ({ ...one(roles), items }), ON_BRAWL),
  settleDeath: action(overrides.settleDeath, (roles) => ({ ...one(roles), dies: flag }), PLAIN),
  setTimer: action(
    overrides.setTimer,
    (roles) => ({ ...one(roles), condition: oneOf(TIMED_CONDITIONS), rounds: amount }),
    PLAIN,
  ),
  setProfile: derived(
    setProfile,
    (roles) => ({ ...one(roles), profile, base: optional(flag) }),
    (bout, { creature, profile, base }) => {
      const behind = base && bodyAt(creature.body.key)?.token?.baseActor;
      const target = (behind && bout.body(behind.uuid)) || creature;
      if (target.body.frozen) throw new Refused(refuse("invalid", "damaged", { creature }));
      return { creature: target, profile };
    },
    { card: "private", lenient: true },
  ),
  nextRound: derived(
    overrides.nextRound,
    () => ({ scene: text }),
    (bout, { scene }) => ({
      ...sceneScope(
        bout,
        scene,
        bout.marked().map(({ body }) => body.key),
      ),
      inCombat: Boolean(combatOn(scene)),
    }),
    PLAIN,
  ),
  clearAll: derived(
    overrides.clear,
    () => ({ scene: optional(text) }),
    (bout, { scene }) => {
      const scope = sceneScope(bout, scene, scanWorld(true));
      bout.chores.push(...scope.creatures.flatMap(({ body }) => planDisown(body.key)));
      return { ...scope, lasting: true };
    },
    PLAIN,
  ),
  clearFights: derived(
    overrides.clear,
    () => ({ creatures: listOf(text, 0, MAX_BRAWLERS * 10) }),
    (bout, { creatures }) => ({ ...creatureScope(bout, creatures), lasting: false }),
    PLAIN,
  ),
};
