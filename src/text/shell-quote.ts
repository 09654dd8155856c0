/** One word for a POSIX shell, quoted only if it needs to be. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function isWindowsPath(path: string): boolean {
  return /^(?:[A-Za-z]:[\\/]|\\\\)/.test(path);
}

/**
 * A full path as one word of a command. One of Windows reads the same in cmd, PowerShell and Git Bash. PowerShell takes a
 * command that starts with a quote for a string, so only the names that need it are quoted: `C:/Users/"Ann Lee"/a.cmd`.
 */
export function pathWord(path: string): string {
  if (!isWindowsPath(path)) return shellQuote(path);
  // Double quotes do not hide `$`, a backtick or PowerShell's curly quotes. Only cmd cannot read a name with those.
  const quoted = (name: string): string =>
    name.replace(/([$`“”„]+)|[^$`“”„]+/g, (run, special) => (special ? `'${run}'` : `"${run}"`));
  return path
    .split(/[\\/]/)
    .map((name) => (/^[\w.:-]*$/.test(name) ? name : quoted(name)))
    .join('/');
}
