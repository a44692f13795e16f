/** The game system's statuses, such as Blind or Poisoned. */

function allStatuses(): CONFIG.StatusEffect[] {
  // Some systems replace Foundry's list with a plain object.
  return Object.values(CONFIG.statusEffects);
}

export function findStatus(id: string | undefined): CONFIG.StatusEffect | undefined {
  return allStatuses().find((status) => status.id === id);
}

/** A status's name in this user's language, or its id if the system has no such status. */
export function statusName(id: string): string {
  return game.i18n.localize(findStatus(id)?.name ?? id);
}

/** Every status, sorted by name. */
export function namedStatuses(): { id: string; name: string }[] {
  return allStatuses()
    .map(({ id }) => ({ id, name: statusName(id) }))
    .sort((a, b) => a.name.localeCompare(b.name, game.i18n.lang));
}
