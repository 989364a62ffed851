// The words of the wave sheets' graphs, of listening at a probe, and of hiding the answers from the class.

export const waveGraphs = {
  /** What a graph plots. */
  values: {
    height: 'Height',
    pressure: 'Pressure',
    field: 'Electric field',
    intensity: 'Intensity',
    density: 'Density',
    probability: 'Probability',
    potential: 'Potential',
    energy: 'Energy',
  },
  /** @type {(name: string, unit: string) => string} */
  inUnit: (name, unit) => (unit ? `${name}, ${unit}` : name),
  squared: (/** @type {string} */ unit) => `${unit}²`,
  perSquare: (/** @type {string} */ unit) => `per ${unit}²`,
  theory: 'Theory',
  hits: 'Hits',
  along: (/** @type {string} */ unit) => `Position in ${unit}`,
  probe: (/** @type {string} */ number) => `Probe ${number}`,
  period: (/** @type {string} */ time) => `period ${time}`,
  /** @type {(period: string, frequency: string) => string} */
  withFrequency: (period, frequency) => `${period}, ${frequency}`,
  now: 'now',
  transmitted: 'Transmitted',
  nextPacket: '(next packet)',

  /** For a screen reader, which reads each graph as a slider. */
  readouts: {
    screen: 'Place on the screen’s graph',
    section: 'Place on the section’s graph',
    traces: 'Time on the probes’ graph',
  },

  listen: 'Listen',
  listenAt: (/** @type {string} */ number) => `Listen at probe ${number}`,
  cannotPlay: 'This browser cannot play sound.',
  slowBeats: (/** @type {string} */ times) => `Beats are heard ${times} times slower`,

  conceal: 'Hide the answers from the class',
  /** The host's page shows the first, and everyone else's the second. */
  hiddenFromClass: 'Answers hidden from the class',
  hidden: 'Predict first: the answers are hidden',
};
