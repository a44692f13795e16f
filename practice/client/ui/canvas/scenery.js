import { iconButton, imageSource, svg } from "../dom.js";

const DOOR = { NONE: 0, SECRET: 2 };
const DOOR_STATES = [
  { name: "closed", label: "Open door", icon: "fa-door-closed" },
  { name: "open", label: "Close door", icon: "fa-door-open" },
  { name: "locked", label: "Locked door", icon: "fa-lock" },
];
const HEX_LIMIT = 20_000;

function squareLines({ size }, { x, y, width, height }) {
  const lines = [];
  for (let at = x; at <= x + width; at += size) lines.push(`M${at} ${y}v${height}`);
  for (let at = y; at <= y + height; at += size) lines.push(`M${x} ${at}h${width}`);
  return lines;
}

function hexOutlines(grid, { x, y, width, height }) {
  const first = grid.getOffset({ x, y });
  const last = grid.getOffset({ x: x + width, y: y + height });
  const outlines = [];
  for (let i = first.i; i <= last.i && outlines.length < HEX_LIMIT; i++) {
    for (let j = first.j; j <= last.j; j++) {
      const corners = grid.getVertices({ i, j }).map((corner) => `${corner.x} ${corner.y}`);
      outlines.push(`M${corners.join("L")}Z`);
    }
  }
  return outlines;
}

export function drawFloor({ grid, background, dimensions: { sceneRect } }) {
  const { x, y, width, height } = sceneRect;
  const lines = grid.isGridless ? [] : (grid.isHexagonal ? hexOutlines : squareLines)(grid, sceneRect);
  const floor = svg("rect", { class: "floor", x, y, width, height });
  const href = imageSource(background?.src, null);
  const picture = href ? [svg("image", { href, x, y, width, height, preserveAspectRatio: "none" })] : [];
  return [floor, ...picture, svg("path", { class: "grid", d: lines.join("") })];
}

function isKnownDoor(wall) {
  return wall.door !== DOOR.NONE && (wall.door !== DOOR.SECRET || game.user.isGM);
}

function wallKind(wall) {
  if (wall.door !== DOOR.NONE && DOOR_STATES[wall.ds].name === "open") {
    return isKnownDoor(wall) ? "door open" : "gap";
  }
  if (isKnownDoor(wall)) return wall.door === DOOR.SECRET ? "door secret" : "door";
  return "solid";
}

/** One path for each kind of wall keeps the page small, however many walls there are. */
export function drawWalls(scene) {
  const paths = {};
  for (const wall of scene.walls) {
    const [x0, y0, x1, y1] = wall.c;
    (paths[wallKind(wall)] ??= []).push(`M${x0} ${y0}L${x1} ${y1}`);
  }
  return Object.entries(paths).map(([kind, lines]) =>
    svg("path", { class: `wall ${kind}`, d: lines.join("") }),
  );
}

function doorControl(wall) {
  const [x0, y0, x1, y1] = wall.c;
  const { name, label, icon } = DOOR_STATES[wall.ds];
  return iconButton(label, `fa-solid ${icon}`, {
    class: "door-control icon",
    style: `left: ${(x0 + x1) / 2}px; top: ${(y0 + y1) / 2}px`,
    "data-wall-id": wall.id,
    disabled: !game.user.isGM,
    onclick: () => name !== "locked" && wall.update({ ds: name === "open" ? 0 : 1 }),
    oncontextmenu: () => name !== "open" && wall.update({ ds: name === "locked" ? 0 : 2 }),
  });
}

export function drawDoors(scene) {
  return scene.walls.filter(isKnownDoor).map(doorControl);
}
