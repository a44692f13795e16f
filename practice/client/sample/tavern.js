import { CAST } from "./cast.js";

const SQUARE = 100;
const ART = "practice/client/sample/art";

/** The outer walls, and a partition that shuts off the back room. Corners are in squares. */
const WALLS = [
  [0, 0, 14, 0],
  [14, 0, 14, 10],
  [14, 10, 0, 10],
  [0, 10, 0, 0],
  [11, 0, 11, 4],
  [11, 4, 12, 4],
  [13, 4, 14, 4],
];
const DOOR = [12, 4, 13, 4];

function wall(corners) {
  return { c: corners.map((squares) => squares * SQUARE) };
}

async function createActor({ art, player, ...spec }) {
  const data = globalThis.practice.system.creature({ ...spec, img: `${ART}/${art}.svg` });
  const user = game.users.find(({ name }) => name.toLowerCase() === player);
  if (user) data.ownership = { default: 0, [user.id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  const actor = await Actor.create(data);
  await user?.update({ character: actor.id });
  return actor;
}

function tokensOf(actor, squares) {
  return squares.map(async ([column, row], index) => {
    const name = squares.length > 1 ? `${actor.name} ${index + 1}` : actor.name;
    const token = await actor.getTokenDocument({ name, x: column * SQUARE, y: row * SQUARE });
    return token.toObject();
  });
}

/** Fills an empty world with a brawl waiting to happen, in whichever system is running. */
export async function seedTavern() {
  const scene = await Scene.create({
    name: "The Broken Stool",
    width: 14 * SQUARE,
    height: 10 * SQUARE,
    padding: 0,
    grid: { type: CONST.GRID_TYPES.SQUARE, size: SQUARE, distance: 5, units: "ft" },
    background: { src: `${ART}/floor.svg` },
    tokenVision: false,
    walls: [...WALLS.map(wall), { ...wall(DOOR), door: CONST.WALL_DOOR_TYPES.DOOR }],
  });
  const tokens = [];
  for (const member of CAST) tokens.push(...tokensOf(await createActor(member), member.squares));
  await scene.createEmbeddedDocuments("Token", await Promise.all(tokens));
  await scene.activate();
  return scene;
}
