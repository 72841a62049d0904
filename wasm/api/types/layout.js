// Coordinates for the control-flow graph, in pixels, with y growing downwards.

/**
 * @typedef {object} Box
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Edge
 * @property {number} from
 * @property {number} to
 * @property {boolean} back Whether it closes a cycle, and so runs upwards.
 * @property {number[]} points x, y, x, y and so on, of horizontal and vertical segments.
 */

/**
 * A block's box is `blockWidth` wide, and `headerHeight + lineHeight * min(its rows, maxLines)` high.
 * @typedef {object} LayoutOptions
 * @property {number} [blockWidth]
 * @property {number} [headerHeight]
 * @property {number} [lineHeight]
 * @property {number} [maxLines]
 */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Box[]} blocks By block index.
 * @property {Box[]} loops By loop index; each encloses its blocks and no others.
 * @property {Edge[]} edges
 */

export {};
