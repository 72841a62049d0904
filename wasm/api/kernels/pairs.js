// Which kernel of one build is which of another. Triton's paths change with every edit, and so may a tile.

/** @import { Kernel } from "../types/kernels.js" */

/** @typedef {{ before: Kernel | null, after: Kernel | null }} Pair */

/** @param {Kernel} kernel */
const optionsOf = ({ configuration }) => ({ ...configuration, tile: undefined });

/**
 * The last parts of its path, since the two builds lie in different folders.
 * @type {(kernel: Kernel, count: number) => string[] | undefined}
 */
const pathEnd = ({ file }, count) => file?.split("/").slice(-count);

/**
 * What two kernels of one name must share, from the most to the least.
 * @type {((kernel: Kernel) => unknown[])[]}
 */
const LIKENESSES = [
  ...[Infinity, 3, 2, 1].map((count) => (/** @type {Kernel} */ k) => [
    k.pass,
    k.targetId ?? k.cpu,
    k.configuration,
    pathEnd(k, count),
  ]),
  (k) => [k.pass, k.targetId ?? k.cpu, k.configuration],
  (k) => [k.pass, k.cpu, k.configuration],
  (k) => [k.pass, k.cpu, pathEnd(k, 2)],
  (k) => [k.pass, k.cpu, optionsOf(k)],
  (k) => [k.pass, k.cpu, k.configuration?.tile],
  (k) => [k.cpu],
  () => [],
];

/**
 * Pairs each kernel with the one that is most like it, where that leaves no doubt. The rest stand alone.
 * @param {Kernel[]} before
 * @param {Kernel[]} after
 * @returns {Pair[]} In the order of `after`, and then those that are gone.
 */
export function pairKernels(before, after) {
  /** @type {Map<Kernel, Kernel>} */
  const partners = new Map();
  const waiting = [new Set(before), new Set(after)];
  for (const likeness of LIKENESSES) {
    if (waiting.some((kernels) => kernels.size === 0)) break;
    /** @type {Map<string, Kernel[][]>} */
    const groups = new Map();
    waiting.forEach((kernels, side) => {
      for (const kernel of kernels) {
        const key = JSON.stringify([kernel.name, likeness(kernel)]);
        const group = groups.get(key) ?? [[], []];
        group[side].push(kernel);
        groups.set(key, group);
      }
    });
    for (const [olds, news] of groups.values()) {
      // Those of one file, such as the dumps of a pass that runs twice, are told apart by their order.
      const inOneFile = [olds, news].every((kernels) =>
        kernels.every(({ file }) => file === kernels[0].file),
      );
      if (olds.length !== news.length || !inOneFile) continue;
      for (const kernels of [olds, news]) kernels.sort((a, b) => Number(a.index) - Number(b.index));
      news.forEach((kernel, i) => {
        partners.set(kernel, olds[i]);
        waiting[0].delete(olds[i]);
        waiting[1].delete(kernel);
      });
    }
  }
  return [
    ...after.map((kernel) => ({ before: partners.get(kernel) ?? null, after: kernel })),
    ...[...waiting[0]].map((kernel) => ({ before: kernel, after: null })),
  ];
}
