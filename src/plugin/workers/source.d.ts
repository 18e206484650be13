/** The build bundles such a module on its own, and gives its code as text. */
declare module '*?source' {
  const source: string;
  export default source;
}
