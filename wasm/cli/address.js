// Where `nextuse serve` is found.
export const LOOPBACK = "127.0.0.1";
/** A fixed port keeps the browser's saved draft from one run to the next. */
export const USUAL_PORT = 8642;
