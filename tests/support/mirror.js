// gcov cannot see into the WebAssembly. So for coverage, what tests ask of it is asked natively too.
import { Core } from "../../wasm/api/core.js";
import { Session } from "../../wasm/api/session.js";

// Each query costs a process. Large inputs and long generated runs reach no further lines.
const MOST_BYTES = 100_000;
const MOST_QUERIES = 4000;

/** `askNative(words, text)` is called for each query about one text. */
export function mirrorQueries(askNative) {
  const { stream } = Session.prototype;
  const { ask } = Core.prototype;
  let asking = null;
  let count = 0;
  Session.prototype.stream = function (...args) {
    asking = this;
    try {
      return stream.apply(this, args);
    } finally {
      asking = null;
    }
  };
  Core.prototype.ask = function (session, words, other, listener) {
    const text = asking?.bytes();
    if (text && !other && text.length <= MOST_BYTES && count++ < MOST_QUERIES) askNative(words, text);
    return ask.call(this, session, words, other, listener);
  };
}
