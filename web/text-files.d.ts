// The build loads these as text.
declare module "*.mir" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
declare module "*.s" {
  const text: string;
  export default text;
}
declare module "*.cu" {
  const text: string;
  export default text;
}
declare module "*.sass" {
  const text: string;
  export default text;
}
declare module "*.hip" {
  const text: string;
  export default text;
}

/** The site's worker.js, which the build puts into the script of the one-file HTML. */
declare const WORKER_SCRIPT: string;
