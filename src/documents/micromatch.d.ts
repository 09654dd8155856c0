// The package ships no types.
declare module 'micromatch' {
  export function matcher(pattern: string, options: { dot: boolean }): (path: string) => boolean;
}
