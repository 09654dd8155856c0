// Preloaded to stand in for a sandbox. File modes would not do, since tests may run as root.
const fs = require('node:fs');

for (const name of ['accessSync', 'mkdirSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (String(path).startsWith(process.env.DOGEAR_HOME)) throw Object.assign(new Error('EROFS'), { code: 'EROFS' });
    return real(path, ...rest);
  };
}
