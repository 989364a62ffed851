// The selected tool and its settings. Each tool keeps its own size and colour, so the pen stays black while the brush is blue.
import { clamp, round } from '../../core/math.js';
import { Signal } from '../../core/signal.js';
import { INK, WHITE } from './palette.js';
import { TOOL_NAMES, TOOLS } from './tools.js';

/** @typedef {import('./tools.js').ToolName} ToolName */
/** @typedef {import('./tools.js').ToolSettings} ToolSettings */

/** What picking a paint puts on a clean brush: a wash that is clearly coloured and still transparent. */
const FIRST_LOAD = 0.5;
/** The `run_out` of a brush that runs dry. At the middle size it is empty after half the width of a wide sheet. */
const RUN_OUT = 0.5;

export class ToolState {
  changed = new Signal();
  /** @type {ToolName} */
  tool = 'pen';
  settingsByTool = Object.fromEntries(TOOL_NAMES.map((name) => [name, TOOLS[name].defaults]));
  /** Whether the brush runs out of paint and water along a stroke. */
  runsDry = false;
  /** @type {ToolName} The last tool held that takes a colour. */
  #lastColorTool = 'pen';
  /** @type {Partial<Record<ToolName, ToolSettings>>} */
  #beforeWhite = {};

  get settings() {
    return this.settingsByTool[this.tool];
  }

  /** @param {ToolName} tool */
  pickTool(tool) {
    this.tool = tool;
    if (this.settings.color) this.#lastColorTool = tool;
    this.changed.emit();
  }

  swapPenAndBrush() {
    this.pickTool(this.tool === 'brush' ? 'pen' : 'brush');
  }

  /** @param {Partial<ToolSettings>} change */
  adjust(change) {
    this.settingsByTool[this.tool] = { ...this.settings, ...change };
    this.changed.emit();
  }

  /** @param {boolean} runsDry */
  setRunsDry(runsDry) {
    this.runsDry = runsDry;
    this.changed.emit();
  }

  /** @param {number} step */
  resize(step) {
    this.adjust({ size: round(clamp(this.settings.size + step, 0, 1), 2) });
  }

  /** @param {string} color */
  pickPaint(color) {
    this.tool = this.#lastColorTool;
    this.adjust(this.settings.load === 0 ? { color, load: FIRST_LOAD } : { color });
  }

  pickWater() {
    this.pickTool('brush');
    this.adjust({ load: 0 });
  }

  /** Takes up white, or goes back to what the tool held before. */
  toggleWhite() {
    this.tool = this.#lastColorTool;
    if (this.settings.color === WHITE && this.settings.load !== 0) {
      const { color = INK, load } = this.#beforeWhite[this.tool] ?? {};
      this.adjust(load === undefined ? { color } : { color, load });
    } else {
      this.#beforeWhite[this.tool] = this.settings;
      this.pickPaint(WHITE);
    }
  }

  /**
   * @param {import('../../input/pointers.js').PointerMode} mode
   * @returns {import('../../input/stroke.js').Tool}
   */
  toolFor(mode) {
    const tool = { tip: this.tool, finger: 'brush', eraser: 'eraser' }[mode];
    const settings = mode === 'finger' ? { size: this.settingsByTool.brush.size, load: 0 } : this.settingsByTool[tool];
    const runsDry = this.runsDry && mode === 'tip' && tool === 'brush';
    return {
      keys: { tool, ...settings, ...(runsDry && { run_out: RUN_OUT }) },
      pressureCurve: TOOLS[tool].pressureCurve,
    };
  }
}
