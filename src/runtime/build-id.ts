/** Tells one build of dogear from another. scripts/build.mjs replaces it with a hash of the source. */
export const BUILD_ID: string = 'unbuilt';
