/** The one dialog that starts a grapple or a brawl. */

import type { Result } from "../../public";
import { openRing } from "../../referee/reads";
import { castMember } from "../../referee/cards/cast";
import { NOBODY } from "../../referee/cards/view";
import { decline, send } from "../../referee/transport/client";
import { foesOf } from "../../rules/brawl/brawl";
import { guessHands } from "../../rules/brawl/hands";
import { join } from "../../rules/brawl/join";
import { openingWeapon, start } from "../../rules/brawl/start";
import { grapple, grapplingAttacks } from "../../rules/control/grapple";
import { holdsBy } from "../../rules/control/holds";
import type { Creature } from "../../rules/creatures/creature";
import { holdable, isSmall } from "../../rules/creatures/gear";
import { inReach } from "../../rules/geometry/reach";
import { refuse } from "../../rules/refusal";
import type { Ring } from "../../rules/ring";
import { tokenAt } from "../../world/documents";
import { t } from "../../world/text";
import { allyAgainst, inTurn } from "../commands";
import { readValues } from "../offers/board";
import { isMine } from "../offers/brawl";
import { nameOf, why, type Values } from "../offers/offer";
import { typedOptions } from "../offers/table-options";
import type { Sides } from "../selection";
import { brawlFields, carriedWeapons, correctionsIn, holdingIn, type Lineup } from "./start-form";
import { drawOdds } from "./start-odds";
import { showWindow } from "./window";

function lineupOf(ring: Ring, sides: Sides): Lineup | undefined {
  const [closers = [], defenders = []] = [sides.closers, sides.defenders].map((tokens) =>
    tokens.flatMap(({ uuid }) => ring.creature(uuid) ?? []),
  );
  const [closer, target] = [closers[0], defenders[0]];
  const lost = [...sides.closers, ...sides.defenders].find(({ uuid }) => !ring.creature(uuid));
  const problem = lost
    ? refuse("invalid", tokenAt(lost.uuid) ? "noActor" : "noToken", { creature: { id: lost.uuid } })
    : [...closers, ...defenders].map(({ body }) => body.problem).find(Boolean);
  if (problem) decline(problem);
  return closer && target && !problem ? { closers, defenders, closer, target } : undefined;
}

function viewBrawler(ring: Ring, creature: Creature, index: number, isCloser: boolean): object {
  const { profile } = creature.body;
  const token = tokenAt(creature.id);
  const held = guessHands(creature);
  const weapons = carriedWeapons(creature);

  const known = ring.knows(creature);
  return {
    index,
    name: nameOf(creature),
    img: token && (!token.hidden || isMine(creature)) ? castMember(token).img : NOBODY,
    limbs: profile.limbs,
    mayCorrect: isMine(creature),
    naturalWeapon: known && profile.naturalWeapon,
    holding: isCloser && holdable(creature).map(({ id, name }) => ({ id, name, checked: held.includes(id) })),
    small: known && weapons.map((weapon) => ({ ...weapon, checked: isSmall(creature, weapon) })),
  };
}

function contextFor(ring: Ring, { closers, defenders, closer, target }: Lineup): object {
  const [ally] = foesOf(ring, target);
  const joins = ally && !foesOf(ring, closer).length;
  const attacks = closers.length === 1 ? grapplingAttacks(closer) : [];
  const far = closers.filter((each) => !inReach(ring, each, target));
  const armed = joins ? [] : defenders.filter(openingWeapon);
  const everyone = [...closers, ...defenders].map((each, index) =>
    viewBrawler(ring, each, index, index < closers.length),
  );
  return {
    isGm: game.user.isGM,
    closers: everyone.slice(0, closers.length),
    defenders: everyone.slice(closers.length),
    everyone,
    warning:
      far.length > 0 && t("Start.outOfReach", { names: far.map(nameOf).join(", "), target: nameOf(target) }),
    control: ring.rules.controlPoints && {
      dice: closers.length === 1 && closer.body.profile.controlDice,
      attacks: attacks.length > 1 && attacks,
      why: why(grapple.check(ring, { creature: closer, target })),
      captives: holdsBy(ring, target).map(({ target: id }) => ({
        id,
        label: id === closer.id ? t("Move.breakFree") : t("Start.freeFriend", { name: nameOf({ id }) }),
      })),
    },
    brawl: ring.rules.brawlPoints && {
      joins,
      tackle: ring.rules.tackleBonus,
      armed: armed.length > 0 && t("Start.armed", { names: armed.map(nameOf).join(", ") }),
      why: why(
        joins ? join.check(ring, { creature: closer, ally }) : start.check(ring, { closers, defenders }),
      ),
    },
  };
}

function act(lineup: Lineup, values: Values, button: string): Promise<Result | null> {
  const options = typedOptions(values);
  const { closers, defenders, target } = lineup;
  // Real dice are one creature's, so only the first of several gets them.
  const each = (action: string, fields: (creature: Creature) => object): Promise<Result | null> =>
    inTurn(closers, (creature) =>
      send(action, {
        ...options,
        ...(creature !== closers[0] && { dice: undefined }),
        creature: creature.id,
        ...fields(creature),
      }),
    );

  if (button === "grapple")
    return each("grapple", () => ({ target: target.id, attack: values.attack || undefined }));
  if (button === "join") {
    return each("join", (creature) => ({
      ally: allyAgainst(target.id) ?? target.id,
      holding: holdingIn(values, lineup)[closers.indexOf(creature)],
      corrections: correctionsIn(values, lineup).filter((correction) => correction.creature === creature.id),
    }));
  }
  if (button !== "brawl") return each("breakFree", () => ({ holder: target.id, friend: button }));
  const [closerIds, defenderIds] = [closers, defenders].map((side) => side.map(({ id }) => id));
  const corrections = correctionsIn(values, lineup);
  return send("brawl", {
    ...options,
    closers: closerIds,
    defenders: defenderIds,
    ...brawlFields(values, lineup),
    corrections,
  });
}

export async function showStart(sides: Sides): Promise<void> {
  const ring = openRing();
  const lineup = lineupOf(ring, sides);
  if (!lineup) return;
  if (!ring.rules.brawlPoints && !ring.rules.controlPoints)
    return void decline(refuse("unavailable", "bothOff"));

  await showWindow({
    name: "start",
    title: t("Button.engage"),
    width: 520,
    context: () => contextFor(ring, lineup),
    onRender(root) {
      const update = (): void => drawOdds(root, lineup, readValues(root));
      root.addEventListener("input", update);
      update();
      root.querySelector<HTMLElement>("button[type=submit]:not([disabled])")?.focus();
    },
    async onSubmit(values, button, window) {
      const result = await act(lineup, values, button);
      return !result || result.ok || window.showError(result.message);
    },
  });
}
