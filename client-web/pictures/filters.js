// Filters for grey pictures. Each takes a time that does not depend on its radius.

/** @typedef {{ width: number, height: number, values: Uint8Array }} Grey rows first, from 0 to 255 */

/** @type {(grey: Grey) => Grey} */
export function invert(grey) {
  return { ...grey, values: grey.values.map((value) => 255 - value) };
}

/**
 * Filters the rows, and then the columns.
 * @param {Grey} grey
 * @param {(line: Uint8Array) => Uint8Array} filter
 * @returns {Grey}
 */
function filterBothWays(grey, filter) {
  /** @type {(from: Grey) => Grey} */
  function filterAndTranspose({ width, height, values }) {
    const result = new Uint8Array(values.length);
    for (let y = 0; y < height; y++) {
      const line = filter(values.subarray(y * width, (y + 1) * width));
      for (let x = 0; x < width; x++) result[x * height + y] = line[x];
    }
    return { width: height, height: width, values: result };
  }
  return filterAndTranspose(filterAndTranspose(grey));
}

/**
 * The greatest value in the square round each pixel, by van Herk's method.
 * @type {(grey: Grey, radius: number) => Grey}
 */
export function dilate(grey, radius) {
  const span = 2 * radius + 1;
  const length = Math.ceil((Math.max(grey.width, grey.height) + span) / span) * span;
  const [fromStart, toEnd] = [new Uint8Array(length), new Uint8Array(length)];
  return filterBothWays(grey, (line) => {
    fromStart.fill(0).set(line, radius);
    toEnd.set(fromStart);
    for (let start = 0; start < length; start += span) {
      for (let up = start + 1, down = start + span - 2; down >= start; up++, down--) {
        fromStart[up] = Math.max(fromStart[up], fromStart[up - 1]);
        toEnd[down] = Math.max(toEnd[down], toEnd[down + 1]);
      }
    }
    for (let x = 0; x < line.length; x++) toEnd[x] = Math.max(toEnd[x], fromStart[x + span - 1]);
    return toEnd;
  });
}

/**
 * Fills in whatever is darker than its surroundings and narrower than twice the radius. Edges stay where they are.
 * @type {(grey: Grey, radius: number) => Grey}
 */
export function close(grey, radius) {
  return invert(dilate(invert(dilate(grey, radius)), radius));
}

/**
 * Averages each pixel with its eight neighbours.
 * @type {(grey: Grey) => Grey}
 */
export function blur(grey) {
  const result = new Uint8Array(Math.max(grey.width, grey.height));
  return filterBothWays(grey, (line) => {
    for (let x = 0, last = line.length - 1; x <= last; x++)
      result[x] = (line[Math.max(x - 1, 0)] + line[x] + line[Math.min(x + 1, last)] + 1) / 3;
    return result;
  });
}

/**
 * The value below which lies that share of the values from `least` up. It is `least` if there are none.
 * @type {(values: Uint8Array, share: number, least?: number) => number}
 */
export function percentile(values, share, least = 0) {
  const counts = new Uint32Array(256);
  for (let i = 0; i < values.length; i++) counts[values[i]]++;
  let left = share * counts.subarray(least).reduce((sum, count) => sum + count, 0);
  let value = least;
  while (value < 255 && (left -= counts[value]) > 0) value++;
  return value;
}

/**
 * Calls `visit` with the pixels of each connected patch that is not 0. Pixels connect at their corners too.
 * @type {(grey: Grey, visit: (patch: Int32Array) => void) => void}
 */
export function forEachPatch({ width, height, values }, visit) {
  const unseen = values.slice();
  const patch = new Int32Array(values.length);
  for (let first = 0; first < values.length; first++) {
    if (!unseen[first]) continue;
    unseen[first] = 0;
    patch[0] = first;
    let count = 1;
    for (let next = 0; next < count; next++) {
      const x = patch[next] % width;
      const y = (patch[next] - x) / width;
      for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
        for (let i = row * width + Math.max(x - 1, 0); i <= row * width + Math.min(x + 1, width - 1); i++) {
          if (unseen[i]) patch[count++] = i;
          unseen[i] = 0;
        }
      }
    }
    visit(patch.subarray(0, count));
  }
}
