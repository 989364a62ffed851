// Dry and fix. It changes everyone's ink for good, so a pupil is offered it only where that ink is all theirs.
import { watchAll } from '../../core/signal.js';
import { TEXT } from '../../text/text.js';
import { labelledButton } from '../../ui/controls.js';

/**
 * @param {import('../panel.js').App} parts
 * @param {import('../../core/signal.js').Value<boolean>} offered
 */
export function fixCommand({ room, sendCommand, notify }, offered) {
  function run() {
    if (!room.allows('fix')) return;
    if (!offered.get()) notify(TEXT.ink.fixShared);
    else if (sendCommand({ op: 'fix' })) notify(TEXT.ink.fixing);
  }

  const button = labelledButton('fix', TEXT.ink.fix, run);
  button.title = TEXT.ink.fixHint;
  watchAll([offered, room.ops, room.connectionState], () => {
    button.hidden = !room.ops.get().includes('fix') || !offered.get();
    button.disabled = !room.live;
  });
  return { button, run };
}
