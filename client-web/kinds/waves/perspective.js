// Where the view `perspective` shows each point of still water (protocol/waves.md), so that pointers and instruments
// line up with the server's picture.

/** Shares of the picture's width and height, as in server/sheet/waves/perspective.c. */
const NEAR_WIDTH = 0.98;
const FAR_EDGE = 0.14;
const NEAR_EDGE = 0.84;
/** Beside that of the near edge. These keep a point far outside the sheet short of the horizon and of the camera. */
const LEAST_SCALE = 0.4;
const LEAST_DISTANCE = 0.05;

/** @type {import('../../core/viewport.js').Projection} */
export const PERSPECTIVE = {
  toPicture({ x, y }, { width, height }) {
    const scale = 1 / Math.max(1.5 - (0.5 * y) / height, LEAST_DISTANCE);
    return {
      x: width / 2 + (x - width / 2) * NEAR_WIDTH * scale,
      y: height * (FAR_EDGE + (NEAR_EDGE - FAR_EDGE) * (3 * scale - 2)),
    };
  },
  toSheet({ x, y }, { width, height }) {
    const scale = Math.max(((y / height - FAR_EDGE) / (NEAR_EDGE - FAR_EDGE) + 2) / 3, LEAST_SCALE);
    return { x: width / 2 + (x - width / 2) / (NEAR_WIDTH * scale), y: height * (3 - 2 / scale) };
  },
};

/** @param {import('./panel.js').WaveContext} waves */
export function followView({ scene, viewport }) {
  scene.changed.listen(
    () => scene.isCurrent && viewport.setProjection(scene.settings.view === 'perspective' ? PERSPECTIVE : null),
  );
}
