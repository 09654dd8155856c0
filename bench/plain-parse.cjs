// The baselines for a first read: JSON.parse of each line and nothing else, the usual way or the fastest.
const { createReadStream, openSync, readSync } = require('node:fs');
const [way, path] = process.argv.slice(2);

if (way === 'readline') {
  require('node:readline')
    .createInterface({ input: createReadStream(path) })
    .on('line', JSON.parse);
} else {
  const [file, buffer] = [openSync(path), Buffer.allocUnsafe(1 << 24)];
  for (let offset = 0, start = 1; start > 0; offset += start) {
    const chunk = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, offset));
    start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      JSON.parse(chunk.toString('utf8', start, end));
      start = end + 1;
    }
  }
}
