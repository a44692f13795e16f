/** What the bundled macros and the chat commands run. Each command works from the selected and targeted tokens, and with no map, asks. */

import type { Commands, Result } from "../public";
import { decline } from "../referee/transport/client";
import { seatOf } from "../rules/brawl/brawl";
import { controlOn, holdsBy } from "../rules/control/holds";
import type { Creature } from "../rules/records";
import { type Refusal, refuse } from "../rules/refusal";
import { t } from "../world/text/text";
import { undoNewest } from "./buttons/undo";
import { type FightView, openView } from "./fight-view";
import { act, type MoveRequest, ownRequests, perform } from "./requests";
import { creatureNamed, withNames } from "./starting/by-name";
import { foesInSight, isOffMap } from "./starting/candidates";
import { engage } from "./starting/engage";
import { lineupOf, type Opening, pairUp, planOpening } from "./starting/groups";
import {
  selectedIds,
  type Sides,
  sidesOf,
  targetedIds,
  viewedScene,
  whatIsMissing,
} from "./starting/selection";
import { pickCreature, selectedOrPicked } from "./windows/pick";
import { askNumber, confirm } from "./windows/prompts";
import { restrainVictims, showRestrain } from "./windows/restrain";
import { showStart } from "./windows/start/window";

type Answer = Promise<Result | null>;

function start(opening: Opening, sides: Sides): Answer {
  return perform(planOpening(openView(), opening, sides));
}

/** With no map to select or target on, the start dialog asks for whoever is missing. */
async function startFromMacro(opening: Opening): Answer {
  const sides = sidesOf();
  const missing = whatIsMissing(sides);
  if (!missing) return start(opening, sides);
  return isOffMap(sides.closers) ? showStart(sides).then(() => null) : decline(missing);
}

/** A chat command acts on the foe that it names, or else on the targets. The start dialog asks for whoever is missing. */
export async function startFromChat(opening: Opening, name: string): Promise<unknown> {
  if (!name) return whatIsMissing(sidesOf()) ? engage() : start(opening, sidesOf());
  const closers = selectedIds();
  if (!closers.length && !isOffMap()) return decline(refuse("invalid", "selectToken"));
  const found = creatureNamed(name, withNames(foesInSight(openView(), closers), closers));
  if ("refusal" in found) return decline(found.refusal);
  const sides = { closers, defenders: [found.id] };
  return closers.length ? start(opening, sides) : showStart(sides);
}

/** Refuses a player at once, before any dialog has been filled in. */
async function forGm(run: () => Answer): Answer {
  return game.user.isGM ? run() : decline(refuse("not-allowed", "gmAction"));
}

/** Includes creatures that cannot fight, since they may still have a hold to let go of. */
function creaturesAt(fight: FightView, ids: string[]): Creature[] {
  return ids.flatMap((id) => fight.creature(id) ?? []);
}

async function letGoCommand(): Answer {
  const ids = await selectedOrPicked({
    question: t("Start.who"),
    fits: (fight, each) => holdsBy(fight, each).length > 0,
  });
  if (!ids) return null;
  const fight = openView();
  const holders = creaturesAt(fight, ids);
  const [creature] = holders;
  if (!creature) return decline(refuse("invalid", "selectToken"));
  const holds = holders.flatMap((holder) => holdsBy(fight, holder));
  if (!holds.length) return decline(refuse("unavailable", "holdsNobody", { creature }));

  const targets = targetedIds();
  const skipped = targets
    .filter((id) => !holds.some(({ target }) => target === id))
    .map((id) => refuse("unavailable", "notHolding", { creature, target: { id } }));
  const meant = holds.filter(({ target }) => !targets.length || targets.includes(target));
  const requests = meant.map(({ holder, target }): MoveRequest => ({
    action: "letGo",
    fields: { creature: holder, target },
  }));
  return perform({ requests, skipped });
}

/** The selected and targeted creatures. With no map, the GM picks each that is missing, or closes the list for null. */
async function askSides(): Promise<Sides | null> {
  const closers = await selectedOrPicked({ question: t("Start.who") });
  if (!closers) return null;
  const sides = sidesOf(closers);
  if (sides.defenders.length || !isOffMap(closers)) return sides;
  const foe = await pickCreature({ question: t("Start.whom"), closers });
  return foe === null ? null : { closers, defenders: [foe] };
}

async function setControlCommand(given?: number): Answer {
  const sides = await askSides();
  if (!sides) return null;
  const fight = openView();
  const skipped: Refusal[] = [];
  const pairs = pairUp(creaturesAt(fight, sides.closers), creaturesAt(fight, sides.defenders), skipped);
  const [first] = pairs;
  if (!first)
    return decline(whatIsMissing(sides) ?? lineupOf(fight, sides).skipped[0] ?? refuse("invalid", "noToken"));
  const names = (role: "creature" | "target"): string =>
    [...new Set(pairs.map((pair) => pair[role]))].map((each) => fight.nameOf(each)).join(", ");
  const label = t("Prompt.setControl", { creature: names("creature"), target: names("target") });
  const cp = given ?? (await askNumber(label, controlOn(fight, first.creature, first.target)));
  if (cp === null) return null;
  return perform({
    requests: pairs.map((pair) => ({ action: "setControl", fields: { ...pair, cp } })),
    skipped,
  });
}

async function setPointsCommand(given?: number): Answer {
  const ids = await selectedOrPicked({
    question: t("Start.which"),
    fits: (fight, each) => Boolean(seatOf(fight, each)),
  });
  if (!ids) return null;
  const fight = openView();
  const selected = creaturesAt(fight, ids);
  const creature = selected.find((each) => seatOf(fight, each)) ?? selected[0];
  if (!creature) return decline(refuse("invalid", "selectToken"));
  const seat = seatOf(fight, creature);
  if (!seat) return decline(refuse("unavailable", "notBrawling", { creature }));
  const current = seat.brawl.winner === seat.brawler.id ? seat.brawl.points : 0;
  const points =
    given ?? (await askNumber(t("Prompt.setPoints", { creature: fight.nameOf(creature) }), current));
  if (points === null) return null;
  const others = selected.filter((each) => each !== creature);
  const skipped = others.map((other) => refuse("invalid", "spareSelection", { creature: other }));
  return perform({ requests: [{ action: "setPoints", fields: { creature, points } }], skipped });
}

async function releaseCommand(): Answer {
  const ids = await selectedOrPicked({ question: t("Start.which") });
  return ids && perform({ requests: ids.map((creature) => ({ action: "release", fields: { creature } })) });
}

export const commands: Commands = {
  grapple: () => startFromMacro("grapple"),
  brawl: () => startFromMacro("brawl"),
  letGo: letGoCommand,
  setControl: (scope) => forGm(() => setControlCommand(scope?.cp)),
  setPoints: (scope) => forGm(() => setPointsCommand(scope?.points)),
  release: () => forGm(releaseCommand),
  restrain: (scope) =>
    forGm(async () =>
      (scope?.kind ?? scope?.name) ? restrainVictims(scope) : showRestrain().then(() => null),
    ),
  nextRound: () => act("nextRound", { scene: viewedScene()?.id ?? "" }),
  undo: () => forGm(() => ownRequests().then(undoNewest)),
  clearAll: (scope) =>
    forGm(async () =>
      scope?.confirm === false || (await confirm(t("Prompt.clearAll"))) ? act("clearAll", {}) : null,
    ),
};
