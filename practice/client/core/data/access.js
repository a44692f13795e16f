export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };
export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

/** The lowest role that has each permission in a new world. */
export const DEFAULT_ROLES = {
  ACTOR_CREATE: ROLES.ASSISTANT,
  ITEM_CREATE: ROLES.ASSISTANT,
  MACRO_SCRIPT: ROLES.PLAYER,
  MANUAL_ROLLS: ROLES.TRUSTED,
  MESSAGE_WHISPER: ROLES.PLAYER,
  QUERY_USER: ROLES.PLAYER,
  SETTINGS_MODIFY: ROLES.ASSISTANT,
  TOKEN_CONFIGURE: ROLES.TRUSTED,
  TOKEN_CREATE: ROLES.ASSISTANT,
  TOKEN_DELETE: ROLES.ASSISTANT,
  WALL_DOORS: ROLES.PLAYER,
};

export function hasPermission(user, permission) {
  return user.permissions[permission] ?? user.role >= (DEFAULT_ROLES[permission] ?? ROLES.GAMEMASTER);
}

export function ownershipLevel(ownership, userId) {
  const own = ownership[userId] ?? OWNERSHIP.INHERIT;
  return own === OWNERSHIP.INHERIT ? (ownership.default ?? OWNERSHIP.NONE) : own;
}
