/** Asks which creature a macro or a ruling is about, where there is no token to select. */

import type { Creature } from "../../rules/records";
import { engaged } from "../../world/actors/fighters";
import { t } from "../../world/text/text";
import type { FightView } from "../fight-view";
import { candidatesFor, isOffMap } from "../starting/candidates";
import { isListed, selectedIds } from "../starting/selection";
import { viewCandidates } from "./start/list";
import { showWindow } from "./window";

interface Question {
  question: string;
  /** The creatures that are already chosen. Without any, the list has the user's own creatures. */
  closers?: string[];
  /** Narrows the list to creatures in a fight that pass this test. */
  fits?(this: void, fight: FightView, creature: Creature): boolean;
}

/** Gives the picked creature's id, or null if the window is closed. */
export function pickCreature({ question, closers = [], fits }: Question): Promise<string | null> {
  return new Promise((resolve, reject) => {
    let picked: string | null = null;
    showWindow({
      name: "pick",
      title: t("Title.news"),
      width: 440,
      takesFocus: true,
      context(now, values) {
        const [fight, fighting] = [now(), engaged()];
        const ids = candidatesFor(fight, { closers, defenders: [] }).filter((id) => {
          const creature = fits && isListed(fighting, id) && fight.creature(id);
          return !fits || (creature && fits(fight, creature));
        });
        return { question, ...viewCandidates(fight, ids, values, closers[0]) };
      },
      onSubmit(_values, id) {
        picked = id;
        return true;
      },
      onClose: () => resolve(picked),
    }).catch(reject);
  });
}

/** The selected creatures. With none and no map, the user picks one, and null says that the user closed the list. */
export async function selectedOrPicked(question: Question): Promise<string[] | null> {
  const selected = selectedIds();
  if (selected.length || !isOffMap()) return selected;
  const picked = await pickCreature(question);
  return picked === null ? null : [picked];
}
