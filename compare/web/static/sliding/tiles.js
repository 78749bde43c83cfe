// Draws a sliding board. It is {rows, columns, pocket, tiles, goal}; a pocket is the last cell.

import { element } from "../dom.js";

export function placeOf({ rows, columns }, cell) {
  return cell === rows * columns ? [0, -1] : [Math.floor(cell / columns), cell % columns];
}

/** null if the board has no such place. */
export function cellAt({ rows, columns, pocket }, row, column) {
  if (pocket && row === 0 && column === -1) return rows * columns;
  return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : null;
}

function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, value);
  }
}

export class Tiles {
  /** Without `onClick`, it is only a picture. */
  constructor(root, onClick = null) {
    this.root = root;
    this.onClick = onClick;
  }

  /** `look` is numbers, labels or picture. Until there is a picture, tiles show their numbers. */
  build(board, look, picture) {
    const { rows, columns, pocket, goal } = board;
    this.board = board;
    this.pieces = new Map();
    this.root.dataset.look = look;
    setVariables(this.root, { rows, columns, pocket: Number(pocket) });
    goal.forEach((tile, cell) => {
      if (!tile) return;
      const [row, column] = placeOf(board, cell);
      const label = look === "labels" ? `${row + 1},${column + 1}` : String(tile);
      const face =
        look === "picture" && picture ? element("img", { src: picture, alt: "" }) : label;
      const piece = element("div", { className: "tile" }, face);
      if (this.onClick) Object.assign(piece, { role: "button", onclick: () => this.onClick(tile) });
      else piece.role = "img";
      setVariables(piece, { "home-row": row, "home-column": column });
      this.pieces.set(tile, { piece, label, cell: null });
    });
    const trays = ["tray", ...(pocket ? ["pocket"] : [])];
    this.root.replaceChildren(
      ...trays.map((className) => element("div", { className })),
      ...[...this.pieces.values()].map(({ piece }) => piece),
    );
  }

  show(tiles, marks = []) {
    const marked = marks.map((place) => cellAt(this.board, ...place));
    tiles.forEach((tile, cell) => {
      const shown = this.pieces.get(tile);
      shown?.piece.classList.toggle("blamed", marked.includes(cell));
      if (!shown || shown.cell === cell) return;
      shown.cell = cell;
      const [row, column] = placeOf(this.board, cell);
      const where = column < 0 ? "in the pocket" : `row ${row + 1}, column ${column + 1}`;
      setVariables(shown.piece, { row, column });
      shown.piece.ariaLabel = `Tile ${shown.label}: ${where}`;
      shown.piece.classList.toggle("home", this.board.goal[cell] === tile);
    });
  }
}
