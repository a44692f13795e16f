/** The steps that change one of a scene's brawls or open offers. */

import { deletion } from "../../core";
import type { Brawl, OpenOffer } from "../../rules/records";
import { need, refuse, type Verdict } from "../../rules/refusal";
import { sourceAt, type SceneDoc } from "../documents";
import { MODULE } from "../module";
import { same } from "../storage/compare";
import {
  damagedLists,
  rawList,
  sceneIds,
  storedBrawls,
  storedOffers,
  type SceneList,
} from "../storage/scene-records";
import { newSetting } from "../storage/setting-documents";
import { unplacedSetting, unplacedUuid, unplacedValue } from "../storage/unplaced";
import { t } from "../text/text";
import { withoutChange } from "./reverse-value";
import type { StepKind } from "./step";
import { planFlags, planUnflag, planUpdate, type UpdateStep } from "./update";
import { change, creation, pathChange, type Write } from "./writes";

interface RecordStep<Kind, Entry> {
  kind: Kind;
  scene: string;
  id: string;
  before: Entry | null;
  after: Entry | null;
}

export type BrawlStep = RecordStep<"brawl", Brawl>;
export type OfferStep = RecordStep<"offer", OpenOffer>;

interface OnScene {
  id: string;
  scene: string;
}

function current<Entry extends OnScene>(list: SceneList<Entry>, { scene, id }: OnScene): Entry | null {
  return list.on(scene).find((entry) => entry.id === id) ?? null;
}

/** `flags.clinch` is removed along with its last flag. */
function flagsWrite(scene: SceneDoc, lists: [flag: string, records: unknown[]][]): Write {
  const ours = `flags.${MODULE}`;
  const isBare =
    lists.every(([, list]) => !list.length) &&
    Object.keys(sourceAt(scene, ours) ?? {}).every((key) => lists.some(([flag]) => flag === key));
  const paths = lists.flatMap(([flag, list]) =>
    Object.entries(list.length ? { [`${ours}.${flag}`]: list } : deletion(`${ours}.${flag}`)),
  );
  return pathChange(scene, isBare ? deletion(ours) : Object.fromEntries(paths));
}

function settingWrite(lists: [flag: string, records: unknown[]][]): Write {
  const [setting, value] = [unplacedSetting(), unplacedValue(Object.fromEntries(lists))];
  const write = setting
    ? change(setting, { value })
    : creation("Setting", null, newSetting("unplaced", value));
  return { ...write, name: t("Setting.unplaced") };
}

/** The single write for all the changes to a scene's records. */
export function sceneWrite(scene: string, steps: (BrawlStep | OfferStep)[]): Write | undefined {
  const lists = Object.entries({
    brawls: storedBrawls.changed(
      scene,
      steps.filter((step) => step.kind === "brawl"),
    ),
    offers: storedOffers.changed(
      scene,
      steps.filter((step) => step.kind === "offer"),
    ),
  }).filter(
    ([flag, list]) =>
      steps.some(({ kind }) => flag === `${kind}s`) && !same(list, rawList(scene, flag) ?? []),
  );
  if (!lists.length) return undefined;
  if (!scene) return settingWrite(lists);
  const document = game.scenes.get(scene);
  return document && flagsWrite(document, lists);
}

/**
 * The steps that make every scene's list match `wanted`. A duplicated scene's copies of another scene's records are
 * never in `wanted`, so these steps also remove the copies.
 *
 * Removals come last, so that a record that changes scene is stored in its new place first, and no failure loses it.
 * If the removal then fails, only an action that `concerns` the record or changes it tries again.
 */
export function recordSteps<Kind extends string, Entry extends OnScene>(
  kind: Kind,
  list: SceneList<Entry>,
  wanted: Entry[],
  concerns: (entry: Entry) => boolean = () => false,
): RecordStep<Kind, Entry>[] {
  const steps = sceneIds().flatMap((scene) => {
    const lists = [list.on(scene), wanted.filter((entry) => entry.scene === scene)];
    return [...new Set(lists.flat().map(({ id }) => id))].flatMap((id) => {
      const [before = null, after = null] = lists.map((each) => each.find((entry) => entry.id === id));
      return same(before, after) ? [] : [{ kind, scene, id, before, after }];
    });
  });
  function canWait({ scene, id, before, after }: RecordStep<Kind, Entry>): boolean {
    const moved = !after && before?.scene === scene && wanted.find((entry) => entry.id === id);
    return Boolean(moved && !concerns(moved) && !steps.some((other) => other.id === id && other.after));
  }
  return steps.filter((step) => !canWait(step)).sort((a, b) => Number(!a.after) - Number(!b.after));
}

/** Why this tab cannot write the step, if it cannot. An assistant GM may lack the permission to change settings. */
export function checkStorable({ kind, scene, id }: BrawlStep | OfferStep): Verdict {
  if (!(kind === "brawl" ? storedBrawls : storedOffers).canStore(scene, id))
    return refuse("invalid", scene ? "damagedScene" : "damagedUnplaced");
  const isBarred = !scene && game.user.isGM && !game.user.can("SETTINGS_MODIFY");
  return need(!isBarred, "cannotStoreUnplaced", { user: game.user.name });
}

/** The steps that remove whatever cannot be read of a scene's brawls and offers. */
export function planSceneReset(id: string): UpdateStep[] {
  const [scene, setting] = [game.scenes.get(id), unplacedSetting()];
  const kept = damagedLists(id).map((list) => [list.flag, list.readable(id)] as const);
  if (scene)
    return kept.map(([flag, list]) =>
      list.length ? planFlags(scene, { [flag]: list }) : planUnflag(scene, flag),
    );
  return setting && kept.length
    ? [planUpdate(setting, { value: unplacedValue(Object.fromEntries(kept)) })]
    : [];
}

/** The step as if on the scene to which its record has moved since, as a brawl does when a brawler gains a token. */
function whereItIs<Step extends RecordStep<string, Entry> & { implied?: true }, Entry extends OnScene>(
  list: SceneList<Entry>,
  step: Step,
): Step {
  const moved =
    step.after && !step.implied && !current(list, step) && list.all().find(({ id }) => id === step.id);
  if (!moved) return step;
  const { scene } = moved;
  return {
    ...step,
    scene,
    before: step.before && { ...step.before, scene },
    after: { ...step.after, scene },
  };
}

/**
 * Makes the kind of step for one of a scene's lists. The kind has no `writes`: `sceneWrite` writes a scene at a
 * time.
 */
function recordKind<Step extends RecordStep<string, Entry>, Entry extends OnScene>(
  list: SceneList<Entry>,
  earlier: (step: Step, now: Entry | null, clash?: () => void) => Entry | null,
): StepKind<Step, Step> {
  return {
    // This key begins with the key of an update to the scene. A reset of the flag and a change to one record are
    // therefore never sent together, where one would overwrite the other.
    touches: ({ scene, id }) => `${scene ? `Scene.${scene}` : unplacedUuid()} data ${id}`,
    isWritten: (step) => same(current(list, step), step.after),
    reverse(written, leave) {
      const step = whereItIs(list, written);
      const { kind, scene, id } = step;
      const before = current(list, step);
      const after = earlier(step, before, step.implied ? undefined : () => leave("fight"));
      return same(before, after) ? [] : [{ kind, scene, id, before, after } as Step];
    },
  };
}

function spendingIn({ winner, points, shanks, asked, clock, exchange, earlier }: Brawl): Partial<Brawl> {
  return { winner, points, shanks, asked, clock, exchange, earlier };
}

/** The brawl as it is now, with the step's change taken out. A brawler who has left since stays out. */
function earlierBrawl({ before, after }: BrawlStep, now: Brawl | null, clash?: () => void): Brawl | null {
  if (!clash && !after) return before;
  const merged = withoutChange([before, after, now], clash && (() => undefined));
  if (!merged || !before || !after || !now) return merged;
  // If only rounds have passed, the clock goes back and counts them again. If a later exchange has overtaken the
  // step, that exchange keeps its winner and points.
  const passed = now.exchanges === after.exchanges && !same(now.clock, after.clock);
  const overtaken = now.exchanges !== after.exchanges || (!passed && now.winner !== after.winner);
  if (overtaken && !same(spendingIn(before), spendingIn(after))) clash?.();
  const brawl = { ...merged, ...(passed && spendingIn(before)), ...(overtaken && spendingIn(now)) };

  const isIn = (id: string | null): boolean => brawl.brawlers.some((each) => each.id === id);
  const locks = brawl.locks.filter(({ holder, target }) => isIn(holder) && isIn(target));
  const spender = brawl.winner && !isIn(brawl.winner) && { winner: null, points: 0, asked: null };
  return new Set(brawl.brawlers.map(({ side }) => side)).size === 2 ? { ...brawl, locks, ...spender } : null;
}

export const brawlStep = recordKind<BrawlStep, Brawl>(storedBrawls, earlierBrawl);

/** Undo does not bring back an offer that has lapsed since the step. */
export const offerStep = recordKind<OfferStep, OpenOffer>(storedOffers, ({ before, after }, now) =>
  after && !now ? null : before,
);
