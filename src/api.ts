/**
 * The API that macros call. A call turns its documents into ids and sends a request to the referee, the GM's tab that
 * checks and plays every action.
 */

import type { Calls, ClinchApi, Result } from "./public";
import { registerMove } from "./referee/custom-moves";
import { profileOf, statusOf } from "./referee/reads";
import { decline, report, submit } from "./referee/transport/client";
import { brawlOdds } from "./rules/brawl/odds";
import { advantageOf } from "./rules/dice/d20";
import { parseNumber } from "./rules/dice/formula";
import { LIMITS } from "./rules/limits";
import * as arg from "./rules/moves/args";
import type { Arg } from "./rules/moves/args";
import { holdingArg } from "./rules/moves/brawl/start";
import type { Signature } from "./rules/moves/define";
import { ACTIONS } from "./rules/moves/registry";
import type { TextKey } from "./rules/phrases";
import { refuse, Refused } from "./rules/refusal";
import { registerAdapter } from "./systems/registry";
import { tableAdapter } from "./systems/table-adapter";
import { commands } from "./ui/commands";
import { usePreset } from "./ui/presets";
import { runSelfCheck } from "./ui/self-check/run";
import { viewedScene } from "./ui/starting/selection";
import { showFights } from "./ui/windows/fights/window";
import { standInFor } from "./world/actors/identity";
import type { CombatantDoc } from "./world/combat/combat";
import { type ActorDoc, documentAt, keyOf, type TokenDoc } from "./world/documents";
import { readWorld } from "./world/snapshot";
import { houseRules, refreshDefaults } from "./world/storage/settings";

type Fields = Record<string, unknown>;

/** The UUIDs of the documents that a token may have to stand in for: actors and combatants. */
const INDIRECT = /^(Actor|Combat\.\w+\.Combatant|Scene\.\w+\.Token\.\w+\.Actor)\.\w+$/;

function isActor(value: unknown): value is ActorDoc {
  return value instanceof Actor;
}

function isCreature(value: unknown): value is TokenDoc | ActorDoc | CombatantDoc {
  return value instanceof TokenDocument || isActor(value) || value instanceof Combatant;
}

/** The document that a value names, if the value is a token on the canvas or one of the `INDIRECT` UUIDs. */
function documentFor(value: unknown): unknown {
  if (value instanceof foundry.canvas.placeables.Token) return value.document;
  return typeof value === "string" && INDIRECT.test(value) ? (documentAt(value) ?? value) : value;
}

/**
 * Replaces a document with its name in a request: the id of an item, a scene or a creature. Throws `Refused` for an
 * actor or a combatant that stands for no one creature.
 */
function plain(value: unknown, depth = 0): unknown {
  if (Array.isArray(value) && depth < 2) return value.map((each) => plain(each, depth + 1));
  const found = documentFor(value);
  if (found instanceof Item || found instanceof Scene) return found.id;
  if (isCreature(found)) {
    const id = standInFor(found, viewedScene());
    if (typeof id !== "string") throw new Refused(id);
    return id;
  }
  const isEntry = depth === 1 && isRecord(value) && "creature" in value;
  return isEntry ? { ...value, creature: plain(value.creature, 2) } : value;
}

/** `plain` for an argument in which an actor means itself, and not its token. */
function plainActor(value: unknown): unknown {
  const found = documentFor(value);
  const actor = found instanceof Combatant && !found.token ? found.actor : found;
  return isActor(actor) ? keyOf(actor) : plain(value);
}

/** The creature that a read is about. A read cannot refuse, so an actor with several tokens is read as itself. */
function idOf(creature: unknown): string {
  const found = documentFor(creature);
  const id = isCreature(found) ? standInFor(found, viewedScene()) : found;
  if (typeof id === "string") return id;
  const actor = found instanceof Combatant ? found.actor : found;
  return isActor(actor) ? actor.uuid : "";
}

/** A Map, a Set or a Promise is no record, since its contents are not fields and would be lost. */
function isRecord(value: unknown): value is Fields {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** The request's fields that must be filled in or corrected for one argument, such as a scene that was left out. */
function completed(name: string, { kind }: Arg, value: unknown, positional: boolean): Fields {
  if (kind === "side" && value !== undefined) return { [name]: [plain(value)].flat() };
  if (kind === "scene" && typeof value === "string") return { [name]: value.replace(/^Scene\./, "") };
  if (kind === "scene" && positional) return { [name]: plain(value ?? viewedScene() ?? "") };
  // Unlinked tokens of one actor have items with the same id, so an Item also says whose it is.
  return kind === "groundItem" && value instanceof Item ? { owner: plainActor(value.parent) } : {};
}

function requestFields({ args, call = [] }: Signature, given: Fields): Fields {
  const fields = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [
      name,
      args[name]?.kind === "actor" ? plainActor(value) : plain(value),
    ]),
  );
  for (const [name, spec] of Object.entries(args))
    Object.assign(fields, completed(name, spec, given[name], call.includes(name)));
  return fields;
}

/**
 * Makes the API's function for a move, which takes the arguments named in `call` in order, and then the options. The
 * name `...` stands for a purchase, whose fields join the request's own.
 */
function callFor(signature: Signature): (...given: unknown[]) => Promise<Result> {
  const { id, call = [] } = signature;
  return async (...given) => {
    const options = given[call.length] ?? {};
    const { "...": purchase = {}, ...named } = Object.fromEntries(
      call.map((name, index) => [name, given[index]]),
    );
    if (!isRecord(options) || !isRecord(purchase)) {
      return decline(refuse("invalid", "notObject", { field: isRecord(options) ? "purchase" : "options" }));
    }
    try {
      return report(await submit(id, requestFields(signature, { ...options, ...purchase, ...named })));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return decline(error.refusal);
    }
  };
}

/** The API's functions for the players' moves, or for the GM's rulings. */
function callsFor<Gm extends boolean>(gm: Gm): Calls<Gm> {
  const actions = ACTIONS.filter((action) => action.call && Boolean(action.gm) === gm);
  return Object.fromEntries(actions.map((action) => [action.id, callFor(action)])) as Calls<Gm>;
}

/** A bonus in `api.odds`, which may be larger than any that a request accepts. */
function anyBonus(label?: TextKey): Arg<number, number> {
  return arg.between(-LIMITS.amount, LIMITS.amount, label);
}

const oddsOptions = arg.record({
  modifier: arg.optional(anyBonus("Field.modifier")),
  advantage: arg.optional(arg.flag),
  disadvantage: arg.optional(arg.flag),
  tackle: arg.optional(arg.either((input) => typeof input === "number", anyBonus(), arg.flag)),
  holding: arg.optional(holdingArg),
});

/** Returns undefined for invalid options, after telling the user what is wrong with them. */
function readOddsOptions(options: unknown): ReturnType<typeof oddsOptions.resolve> | undefined {
  try {
    if (!isRecord(options)) throw new Refused(refuse("invalid", "notObject", { field: "options" }));
    return arg.readPlain(oddsOptions, {
      modifier: parseNumber(options.modifier) ?? options.modifier ?? undefined,
      advantage: options.advantage ?? undefined,
      disadvantage: options.disadvantage ?? undefined,
      tackle: options.tackle ?? undefined,
      holding: plain(options.holding) ?? undefined,
    });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return void decline(error.refusal);
  }
}

const odds: ClinchApi["odds"] = (first, second, options) => {
  const given = readOddsOptions(options ?? {});
  if (!given) return null;
  const fight = { ...readWorld(), advantage: advantageOf(given) };
  const sides = [first, second].map((side) => [side].flat().map((each) => fight.creature(idOf(each))));
  const [closers = [], defenders = []] = sides.map((side) =>
    side.flatMap((each) => (each && !each.actorState.problem ? [each] : [])),
  );
  if (!closers.length || !defenders.length || closers.length + defenders.length < sides.flat().length)
    return null;
  return brawlOdds(
    fight,
    { closers, defenders, tackle: given.tackle, holding: given.holding },
    given.modifier,
  );
};

export function createApi(): ClinchApi {
  return {
    ...callsFor(false),
    gm: { ...callsFor(true), usePreset },
    profile: (creature) => profileOf(idOf(creature)),
    status: (creature) => statusOf(idOf(creature)),
    houseMoves: () => structuredClone(houseRules().houseMoves),
    odds,
    registerSystem(adapter) {
      registerAdapter(adapter);
      refreshDefaults();
    },
    tableAdapter,
    registerMove,
    commands,
    openFights: showFights,
    selfCheck: runSelfCheck,
  };
}
