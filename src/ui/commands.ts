/** What the bundled macros and the chat commands run. Each works from the selection and the targets. */

import type { Commands, Result } from "../public";
import { openRing } from "../referee/reads";
import { decline, send } from "../referee/transport/client";
import { foesOf } from "../rules/brawl/brawl";
import { controlOn, holdsBy } from "../rules/control/holds";
import { refuse } from "../rules/refusal";
import { t } from "../world/text";
import { selectedTokens, sidesOf, targetedTokens, viewedScene, whatIsMissing } from "./selection";

type Outcome = Promise<Result | null>;

/** Stops at the first refusal. */
export async function inTurn<T>(things: T[], act: (thing: T) => Promise<Result>): Outcome {
  let result = null;
  for (const thing of things) if (!(result = await act(thing)).ok) break;
  return result;
}

function withSides(act: (closers: string[], defenders: string[]) => Outcome): Outcome {
  const sides = sidesOf();
  const missing = whatIsMissing(sides);
  const [closers = [], defenders = []] = [sides.closers, sides.defenders].map((tokens) =>
    tokens.map(({ uuid }) => uuid),
  );
  return missing ? Promise.resolve(decline(missing)) : act(closers, defenders);
}

async function withSelection(act: (selected: string[]) => Outcome): Outcome {
  const selected = selectedTokens().map(({ uuid }) => uuid);
  return selected.length ? act(selected) : decline(refuse("invalid", "selectToken"));
}

/** A player is told at once, not after filling in a dialog. */
function forGm(act: () => Outcome): Outcome {
  return game.user.isGM ? act() : Promise.resolve(decline(refuse("not-allowed", "gmAction")));
}

async function askNumber(label: string, value: number): Promise<number | string | null> {
  return (await import("./windows/prompts")).askNumber(label, value);
}

/** The foe of a target that is already brawling, on whose side newcomers join. */
export function allyAgainst(defender: string | undefined): string | undefined {
  const ring = openRing();
  const creature = ring.creature(defender ?? "");
  return creature && foesOf(ring, creature)[0]?.id;
}

export const commands: Commands = {
  grapple: () =>
    withSides((closers, [target]) => inTurn(closers, (creature) => send("grapple", { creature, target }))),

  brawl: () =>
    withSides((closers, defenders) => {
      const ally = allyAgainst(defenders[0]);
      const joins = ally && !closers.some(allyAgainst);
      return joins
        ? inTurn(closers, (creature) => send("join", { creature, ally }))
        : send("brawl", { closers, defenders });
    }),

  letGo: () =>
    withSelection(async (selected) => {
      const ring = openRing();
      const targets = targetedTokens().map(({ uuid }) => uuid);
      const holds = selected
        .flatMap((id) => ring.creature(id) ?? [])
        .flatMap((holder) => holdsBy(ring, holder));
      const aimed = holds.filter(({ target }) => targets.includes(target));
      if (!holds.length)
        return decline(refuse("unavailable", "holdsNobody", { creature: { id: selected[0] ?? "" } }));
      return inTurn(aimed.length ? aimed : holds, ({ holder, target }) =>
        send("letGo", { creature: holder, target }),
      );
    }),

  setControl: (scope) =>
    forGm(() =>
      withSides(async (closers, [target = ""]) => {
        const ring = openRing();
        const [holder, victim] = [ring.creature(closers[0] ?? ""), ring.creature(target)];
        const cp =
          scope?.cp ??
          (await askNumber(t("Field.cp"), holder && victim ? controlOn(ring, holder, victim) : 0));
        return cp === null
          ? null
          : inTurn(closers, (creature) => send("setControl", { creature, target, cp }));
      }),
    ),

  setPoints: (scope) =>
    forGm(() =>
      withSelection(async ([creature = ""]) => {
        if (!allyAgainst(creature))
          return decline(refuse("unavailable", "notBrawling", { creature: { id: creature } }));
        const points = scope?.points ?? (await askNumber(t("Field.points"), 0));
        return points === null ? null : send("setPoints", { creature, points });
      }),
    ),

  release: () =>
    forGm(() => withSelection((selected) => inTurn(selected, (creature) => send("release", { creature })))),
  nextRound: () => send("nextRound", { scene: viewedScene()?.id ?? "" }),
  undo: () => send("undo", {}),

  clearAll: (scope) =>
    forGm(async () => {
      const sure =
        scope?.confirm === false || (await (await import("./windows/prompts")).confirm(t("Prompt.clearAll")));
      return sure ? send("clearAll", {}) : null;
    }),
};
