/** The text of a module and all that it imports, as one ES module. scripts/build.mjs makes it. */
declare module '*?bundle' {
  const text: string;
  export default text;
}
