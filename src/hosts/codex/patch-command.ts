/** Codex applies such a command line itself, and logs it as a patch. */
const PATCH_COMMAND = /^\s*(?:cd ['"]?([^\n&'"]+?)['"]? && )?apply_?patch\s/;

/** The folder that a command line patches, relative to its own. Undefined for any other command. */
export function patchedFolder(line: string): string | undefined {
  const match = PATCH_COMMAND.exec(line);
  return match ? (match[1] ?? '') : undefined;
}
