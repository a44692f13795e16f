import { OWNERSHIP, ROLES, hasPermission, ownershipLevel } from "../client/core/data/access.js";
import { bareKey } from "../client/core/data/operators.js";

const LOCKED = 2;

const never = () => false;
const given = (permission) => (request) => hasPermission(request.user, permission);
const isAuthor = ({ user, source }) => source.author === user._id;
const staysAuthor = (request) =>
  isAuthor(request) && (request.changes.author ?? request.user._id) === request.user._id;
const ownsParent = (request) => owns(request.user, rootOwner(request.ancestors));
const isOwnSetting = ({ user, source }) => source.user === user._id || hasPermission(user, "SETTINGS_MODIFY");

function owns(user, source) {
  return Boolean(source) && ownershipLevel(source.ownership, user._id) === OWNERSHIP.OWNER;
}

function rootOwner(ancestors) {
  return ancestors.find(({ name }) => name === "Actor" || name === "Item")?.source;
}

function touchesOnly({ changes }, keys) {
  return Object.keys(changes).every((key) => key === "_id" || keys.includes(bareKey(key)));
}

function touches({ changes }, keys) {
  return Object.keys(changes).some((key) => keys.includes(bareKey(key)));
}

function ownsDocument(request) {
  return owns(request.user, request.source) && !touches(request, ["ownership"]);
}

function ownsToken({ user, world, source }) {
  return owns(user, world.actorOf(source));
}

function ownsCombatant({ user, world, source }) {
  const token = world.get("Scene", source.sceneId)?.tokens.find(({ _id }) => _id === source.tokenId);
  return owns(user, world.actorOf(token) ?? world.get("Actor", source.actorId));
}

function opensDoor(request) {
  const { source, changes, user } = request;
  const unlocked = source.door === 1 && source.ds !== LOCKED && changes.ds !== LOCKED;
  return unlocked && touchesOnly(request, ["ds"]) && hasPermission(user, "WALL_DOORS");
}

function embeddedOr(rule) {
  return (request) => (request.ancestors.length > 0 ? ownsParent(request) : rule(request));
}

/** What a user who is not a GM may do. Anything left out is for GMs alone. */
const PLAYER_RULES = {
  Actor: { create: given("ACTOR_CREATE"), update: ownsDocument },
  Item: {
    create: embeddedOr(given("ITEM_CREATE")),
    update: embeddedOr(ownsDocument),
    delete: embeddedOr(ownsDocument),
  },
  ActiveEffect: { create: ownsParent, update: ownsParent, delete: ownsParent },
  Token: {
    create: given("TOKEN_CREATE"),
    update: (request) => ownsToken(request) && !touches(request, ["actorId"]),
    delete: (request) => ownsToken(request) && hasPermission(request.user, "TOKEN_DELETE"),
  },
  Wall: { update: opensDoor },
  Combat: { update: (request) => touchesOnly(request, ["round", "turn"]) },
  Combatant: {
    create: ownsCombatant,
    update: (request) =>
      ownsCombatant(request) && touchesOnly(request, ["initiative", "flags", "defeated", "system"]),
    delete: ownsCombatant,
  },
  ChatMessage: { create: isAuthor, update: staysAuthor, delete: isAuthor },
  Macro: { create: isAuthor, update: ownsDocument, delete: ownsDocument },
  User: {
    update: (request) =>
      request.source._id === request.user._id && !touches(request, ["role", "permissions"]),
  },
  Setting: {
    create: isOwnSetting,
    update: (request) => isOwnSetting(request) && !touches(request, ["user"]),
    delete: isOwnSetting,
  },
};

export function isAllowed(documentName, action, request) {
  const { user, source, changes } = request;
  if (user.role < ROLES.ASSISTANT) return (PLAYER_RULES[documentName]?.[action] ?? never)(request);
  // Nobody makes, changes or promotes a user above their own role.
  return documentName !== "User" || Math.max(source.role, changes.role ?? 0) <= user.role;
}
