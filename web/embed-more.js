// The views that an embed loads only when one is chosen, so that embed.js stays small.
import "./embed/kernels.js";
import "./views/verdict.js";
