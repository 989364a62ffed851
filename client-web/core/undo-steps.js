// Makes one Undo take back one stroke as the user drew it, by counting how many strokes the server logged for it.
// A stroke that was continued after a lost connection is two in the log, and one that the server refused is none.

/** @typedef {{ done: number[], undone: number[] }} Stacks of stroke numbers */
/** @typedef {{ count: number, sheets: Record<number, Stacks>, pieces: Record<number, number> }} Steps */

/** Twice what a sheet keeps. */
const DEPTH = 40;

/** Each of these events is a whole step by itself. */
const WHOLE_STEPS = ['unmask', 'unmask_all'];

/** @param {string} op */
export const beginsStroke = (op) => op === 'down' || op === 'drawing';
/** @param {string} op */
export const continuesStroke = (op) => op === 'move' || op === 'drawing_tile';
/** @param {string} op */
export const beginsStep = (op) => beginsStroke(op) || WHOLE_STEPS.includes(op);

export class UndoSteps {
  /** @type {Steps} Plain data. `pieces` leaves out the strokes that are in one. */
  state = { count: 0, sheets: {}, pieces: {} };

  /** Whether some undo needs more or fewer than one `undo` event. */
  get hasSplitStrokes() {
    return Object.keys(this.state.pieces).length > 0;
  }

  /**
   * Records an event as the painter makes it.
   * @param {number} sheet
   * @param {string} op
   * @returns {number | undefined} the stroke that it belongs to, takes back or brings back
   */
  record(sheet, op) {
    const { done, undone } = (this.state.sheets[sheet] ??= { done: [], undone: [] });
    if (op === 'undo') return this.#move(done, undone);
    if (op === 'redo') return this.#move(undone, done);
    if (beginsStep(op) || op === 'clear') done.push(++this.state.count);
    const dropped = op === 'cancel' ? done.splice(-1) : done.splice(0, done.length - DEPTH);
    if (op === 'up' || WHOLE_STEPS.includes(op)) dropped.push(...undone.splice(0));
    for (const stroke of dropped) delete this.state.pieces[stroke];
    return beginsStep(op) || continuesStroke(op) ? done.at(-1) : undefined;
  }

  /** @param {number | undefined} stroke */
  piecesOf(stroke) {
    return this.state.pieces[stroke ?? 0] ?? 1;
  }

  /** @type {(stroke: number | undefined, change: number) => void} */
  addPieces(stroke, change) {
    if (stroke) this.state.pieces[stroke] = Math.max(0, this.piecesOf(stroke) + change);
  }

  /** @type {(from: number[], to: number[]) => number | undefined} */
  #move(from, to) {
    let stroke = from.pop();
    while (stroke && this.piecesOf(stroke) === 0) stroke = from.pop();
    if (stroke) to.push(stroke);
    return stroke;
  }
}
