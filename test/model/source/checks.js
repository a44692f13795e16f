/**
 * Bundled into a GM's tab, beside the built module. The referee throws a refused request's snapshot away, so only
 * the source can show whether a `check` has changed one. Its verdicts steer the choice of moves, and judge nothing.
 */
import { registerMove } from "../../../src/referee/custom-moves";
import { judge } from "../../../src/referee/requests/prepare";
import { findAction } from "../../../src/rules/moves/registry";
import { SETTINGS } from "../../../src/rules/settings";
import { enrol, scanWorld } from "../../../src/world/actors/roster";
import { readWorld } from "../../../src/world/snapshot";
import { registerMoves, REGISTERED } from "../registered.js";

registerMoves({ registerMove }, REGISTERED);

// An older module lacks the settings that have been added since.
for (const [key, definition] of Object.entries(SETTINGS))
  if (!game.settings.settings.has(`clinch.${key}`))
    game.settings.register("clinch", key, { scope: "world", default: definition.default });

function stateOf(fight, tokens) {
  const creatures = tokens.flatMap((uuid) => fight.creature(uuid) ?? []);
  const parts = creatures.map(({ place, actorState: { conditions, profile, overrides, fallen } }) => ({
    place,
    conditions,
    profile,
    overrides,
    fallen,
  }));
  return JSON.stringify([
    parts,
    fight.brawls,
    fight.offers,
    fight.rules.houseMoves,
    fight.force,
    fight.modifier,
    fight.advantage,
  ]);
}

function read(tokens) {
  scanWorld().forEach(enrol);
  const fight = readWorld();
  return { fight, before: stateOf(fight, tokens) };
}

/** Gives the `index` of the first request that the rules allow, and the move whose check `changed` the fight. */
export function firstAllowed({ requests, tokens }) {
  const { fight, before } = read(tokens);
  const index = requests.findIndex(({ move, args }) => !judge(fight, findAction(move), args));
  if (stateOf(fight, tokens) === before) return { index };
  const culprit = requests.find(({ move, args }) => {
    const { fight, before } = read(tokens);
    judge(fight, findAction(move), args);
    return stateOf(fight, tokens) !== before;
  });
  return { index, changed: culprit };
}
