// The build loads these as text.
declare module "*.mir" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
