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
  /** Whether the eyedropper is in hand. The tool stays as it was, for when it is put down. */
  sampling = false;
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
    this.sampling = false;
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

  /** @param {boolean} sampling */
  setSampling(sampling) {
    this.sampling = sampling;
    this.changed.emit();
  }

  /** @param {number} step */
  resize(step) {
    this.adjust({ size: round(clamp(this.settings.size + step, TOOLS[this.tool].smallest ?? 0, 1), 2) });
  }

  /**
   * @param {string} color
   * @param {number} [load] for a brush, which otherwise keeps the load that it has
   */
  pickPaint(color, load) {
    this.pickTool(this.#lastColorTool);
    const held = this.settings.load;
    this.adjust(held === undefined ? { color } : { color, load: load ?? (held || FIRST_LOAD) });
  }

  pickWater() {
    this.loadBrush({ load: 0 });
  }

  /**
   * Fills the brush that was last in use, or the round one after a pen or a pencil.
   * @param {{ color?: string, load: number }} mixture
   */
  loadBrush(mixture) {
    this.pickTool('load' in this.settingsByTool[this.#lastColorTool] ? this.#lastColorTool : 'brush');
    this.adjust(mixture);
  }

  /** Takes up white, or goes back to what the tool held before. */
  toggleWhite() {
    this.pickTool(this.#lastColorTool);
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
    const { pressureCurve, leans, carries } = TOOLS[tool];
    const runsDry = this.runsDry && mode === 'tip' && carries;
    return {
      keys: { tool, ...settings, ...(runsDry && { run_out: RUN_OUT }) },
      pressureCurve,
      leans,
    };
  }
}
