/** A session of a client that runs once per prompt: the first with `opening`, the later ones with `continuing`. */
export function oneShotSession(start, { always, opening = [], continuing }) {
  let flags = opening;
  return {
    async prompt(text) {
      await start([...flags, ...always, text]).finish();
      flags = continuing;
    },
    close() {},
  };
}
