/**
 * Which fights are private, and so shown only to GMs. A fight is a brawl, or a pair of creatures that wrestle. A
 * fight is private if no player owns anyone in it, and either one of its tokens is hidden or it is played under a
 * private roll mode.
 */

import type { Hold } from "../../rules/conditions/values";
import type { Brawl } from "../../rules/records";
import { actorAt, keyOf } from "../../world/documents";
import type { WorldSnapshot } from "../../world/snapshot";
import { storedBrawls, storedOffers } from "../../world/storage/scene-records";
import { cardIndex } from "./card-index";
import { participantAt } from "./participants";
import type { Placement } from "./placement";
import type { Participant } from "./record";

export interface Fight {
  /** The tokens in the fight. A creature that is fighting nobody counts as a fight of one. */
  ids: string[];
  /** The brawl and the holds that make the fight, both as they are stored and as the snapshot has changed them. */
  bonds: (Brawl | Hold)[];
}

/** The facts about a request that bear on its fights' privacy. Upkeep has no request, and so has none of these. */
export interface Asked {
  /** The creatures that the request names. */
  named: string[];
  /** The named creatures that act. */
  acting: string[];
  isPrivateMode: boolean;
  /** A creature's move under the public roll mode makes its private fight public, but a GM's ruling does not. */
  isRuling: boolean;
}

/** Whether the last card about the creature was private by its roll mode, and not because a token was hidden. */
function wasToldPrivately(id: string): boolean {
  const actor = actorAt(id);
  const last = cardIndex().byActor.get(actor ? keyOf(actor) : id);
  if (!last) return false;
  const { card, record } = last;
  const lines = record.log.filter(({ who = {} }) => Object.values(who).includes(id));
  const wasPrivate = card.gmOnly ?? (lines.length > 0 && lines.every(({ gmOnly }) => gmOnly));
  return wasPrivate && (record.viewers !== null || !card.participants.some(({ hidden }) => hidden));
}

/** The fights in a snapshot, including those that the action being played has just ended. */
export class Fights {
  private readonly brawls: Brawl[];
  private allHolds?: Hold[];

  constructor(
    private readonly snapshot: WorldSnapshot,
    private readonly asked?: Asked,
    private readonly gone: Pick<Placement, "departed" | "replaced"> = {},
  ) {
    const stored = storedBrawls.all().map((brawl) => ({
      ...brawl,
      brawlers: brawl.brawlers.map((brawler) => ({ ...brawler, id: this.heirOf(brawler.id) })),
    }));
    this.brawls = [...snapshot.brawls, ...stored];
  }

  /** The id of the token that has just replaced this one, or else the same id. */
  private heirOf(id: string): string {
    return this.gone.replaced?.get(id) ?? id;
  }

  private participant(id: string): Participant | undefined {
    return participantAt(id) ?? this.gone.departed?.find((member) => member.id === id);
  }

  isPlayers(id: string): boolean {
    return this.participant(id)?.open ?? false;
  }

  /** A token that was deleted long ago counts as hidden, since it may have been. */
  isHidden(id: string): boolean {
    return this.participant(id)?.hidden ?? true;
  }

  private holdsOn(id: string): Hold[] {
    const actorState = this.snapshot.creature(id)?.actorState;
    const stored = (actorState?.stored.conditions.holds ?? []).map((hold) => ({
      ...hold,
      holder: this.heirOf(hold.holder),
      target: this.heirOf(hold.target),
    }));
    return [...(actorState?.conditions.holds ?? []), ...stored];
  }

  /** The brawl that all these creatures share, or else just the creatures and the holds between them. */
  between(ids: string[]): Fight {
    const shared = this.brawls.find(({ brawlers }) =>
      ids.every((id) => brawlers.some((each) => each.id === id)),
    );
    const versions = this.brawls.filter(({ id }) => id === shared?.id);
    const holds = ids.flatMap((id) => this.holdsOn(id)).filter(({ holder }) => ids.includes(holder));
    return {
      ids: [...new Set([...ids, ...versions.flatMap(({ brawlers }) => brawlers.map(({ id }) => id))])],
      bonds: [...versions, ...holds],
    };
  }

  /**
   * The fights that a creature is in: its brawl, or else each pair that it wrestles in. A hidden creature that is not
   * brawling counts as a fight of one, so a line about it alone never becomes public through a partner.
   */
  of(id: string): Fight[] {
    const own = this.between([id]);
    if (own.bonds.length || this.isHidden(id)) return [own];
    this.allHolds ??= this.snapshot.affected().flatMap((creature) => this.holdsOn(creature.id));
    const partners = this.allHolds.flatMap(({ holder, target }) =>
      holder === id ? target : target === id ? holder : [],
    );
    return partners.length ? [...new Set(partners)].map((other) => this.between([id, other])) : [own];
  }

  /** Whether the fight is private from now on, even with all its tokens in sight. */
  isPlayedPrivately({ ids, bonds }: Fight): boolean {
    if (ids.some((id) => this.isPlayers(id))) return false;
    const { named = [], acting = [], isPrivateMode = false, isRuling = false } = this.asked ?? {};
    const isNamed = named.some((id) => ids.includes(id));
    if (isNamed && isPrivateMode) return true;
    if (!isRuling && acting.some((id) => ids.includes(id))) return false;
    if (bonds.some((bond) => bond.private)) return true;
    // If no hold or brawl notes the privacy, the creatures' last cards decide. Earlier releases noted privacy only on
    // cards, and a condition that outlasts its fight, such as a stun, has no hold or brawl to carry the note.
    const isNew = isNamed && !bonds.some((bond) => this.isStored(bond)) && !this.hasOpenStunt(ids);
    const replaced = [...(this.gone.replaced ?? [])];
    const formerId = (id: string): string => replaced.find(([, heir]) => heir === id)?.[0] ?? id;
    return !isNew && ids.every((id) => wasToldPrivately(id) || wasToldPrivately(formerId(id)));
  }

  /** An open stunt joins two creatures as a hold does, so its ruling is as private as the stunt was. */
  private hasOpenStunt(ids: string[]): boolean {
    return storedOffers
      .all()
      .some((offer) => offer.kind === "stunt" && ids.includes(offer.creature) && ids.includes(offer.target));
  }

  private isStored(bond: Brawl | Hold): boolean {
    return "brawlers" in bond
      ? !this.snapshot.brawls.includes(bond)
      : !this.snapshot.creature(bond.target)?.actorState.conditions.holds.includes(bond);
  }

  isPrivate(fight: Fight): boolean {
    if (fight.ids.some((id) => this.isPlayers(id))) return false;
    return (
      this.asked?.isPrivateMode === true ||
      fight.ids.some((id) => this.isHidden(id)) ||
      this.isPlayedPrivately(fight)
    );
  }

  /** Whether every fight that the creature is in is private. */
  fightsPrivately(id: string): boolean {
    return !this.isPlayers(id) && this.of(id).every((fight) => this.isPrivate(fight));
  }

  /** Notes on the snapshot's brawl and holds whether the fight is played privately, for the action to store. */
  notePrivacy(fight: Fight): void {
    const isPrivate = this.isPlayedPrivately(fight);
    for (const bond of fight.bonds.filter((each) => !this.isStored(each))) {
      if (isPrivate) bond.private = true;
      else delete bond.private;
    }
  }
}

/** Which fights this user's screen may show outside a card's lines: in buttons, in badges and on the map. */
export interface Visibility {
  hold(this: void, hold: Hold): boolean;
  brawl(this: void, brawl: Brawl): boolean;
  /** Whether the creature is in any fight that this user may know of. */
  anyFightOf(id: string): boolean;
}

export function visibilityIn(snapshot: WorldSnapshot): Visibility {
  const fights = game.user.isGM ? undefined : new Fights(snapshot);
  const isPublic = (ids: string[]): boolean => !fights?.isPrivate(fights.between(ids));
  return {
    hold: ({ holder, target }) => isPublic([holder, target]),
    brawl: ({ brawlers }) => isPublic(brawlers.map(({ id }) => id)),
    anyFightOf: (id) => !fights?.fightsPrivately(id),
  };
}
