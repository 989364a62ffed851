// The kinds of wave sheet share one panel. A `WavePhysics`, in physics/, describes what differs between them.

import { wavePanel } from './panel.js';

/** @typedef {import('../../core/messages.js').Settings} Settings */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./geometry.js').SceneObject} SceneObject */
/**
 * @typedef {object} WavePhysics
 * @property {import('../../text/text.js').PhysicsWords} words
 * @property {import('../../ui/icons.js').IconName} icon
 * @property {Record<string, number[]>} sizes on offer for a new sheet
 * @property {'drop' | 'packet'} touchTool what a stroke does. Anyone may make a drop, but a packet needs the controls
 * @property {{ op: string, key: string }} [touchOption] a value that the dock offers beside that tool
 * @property {Record<string, import('./objects.js').PaletteItem[]>} palettes what each further tool can place
 * @property {string[]} settingKeys the numeric keys of `set`
 * @property {string[]} packetKeys the numeric keys of `fire`
 * @property {(scene: Scene) => Record<string, import('./quantities.js').ValueRange>} [ranges] of its sliders,
 *   where they differ from the common ones
 * @property {(scene: Scene) => Record<string, import('./quantities.js').Limits>} [limits] by op and key
 * @property {Record<string, import('./quantities.js').Link>} [links] by op and key
 * @property {{ key: string, settingsFor: (choice: string, settings: Settings) => import('./scene.js').Changes }} [scales]
 *   the setting that says what the waves are, and all the settings that a choice of it brings
 * @property {(scene: Scene) => import('./physics/legends.js').LegendLine[]} [legend]
 * @property {(sheet: import('./units.js').SheetScale) => import('./units.js').UnitSystem} units
 * @property {number} timeDecimals
 * @property {string[]} fields those that can be downloaded
 * @property {(scene: Scene) => import('./graphs/values.js').GraphValues} graphValues
 * @property {ScreenOptions} screen
 * @property {ProbeOptions} probe
 */
/**
 * A measurement below `faintest` is not magnified to fill the graph, since no wave has arrived yet. Where there is a
 * theory, waves are known to be coming, and a narrow slit may let very little of them through.
 * @typedef {object} ScreenOptions
 * @property {{ alone: number, besideTheory?: number }} faintest
 * @property {(objects: SceneObject[], settings: Settings, screen: import('./theory/fringes.js').Screen)
 *   => number[] | null} [theory] null for a scene that it does not cover
 * @property {boolean} [countsHits]
 */
/**
 * @typedef {object} ProbeOptions
 * @property {number} faintest the least top of the axis, in the protocol's unit
 * @property {number} shown samples across the graph
 * @property {boolean} signed whether values go below zero, as a height does. A section is then a side view
 */

/** @type {(physics: WavePhysics) => import('../kinds.js').Kind} */
export function waveKind(physics) {
  const { words, icon, sizes } = physics;
  return { makePanel: (app, kind) => wavePanel(app, kind, physics), words, icon, listIcon: 'waves', sizes };
}
