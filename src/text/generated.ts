// Folders that tools fill, and that nobody writes by hand.

export const DEPENDENCY_FOLDERS = [
  '.git',
  'node_modules',
  'bower_components',
  '.venv',
  'venv',
  'site-packages',
  '__pycache__',
  '.tox',
  '.next',
  '.nuxt',
  '.gradle',
  '.terraform',
  'Pods',
];
/** Build output, except below a folder of documents: docs/build/ is about the build. */
const OUTPUT_FOLDERS = ['build', 'dist', 'out', 'target', 'coverage', 'vendor', '_build'];
const AMONG_DOCUMENTS = /^\.?(?:docs?|specs?|openspec|plans|planning)$/;

/** `names` are the parts of a folder's path within the project. */
export function isGenerated(names: string[]): boolean {
  const output = names.findIndex((name) => OUTPUT_FOLDERS.includes(name));
  if (output !== -1 && !names.slice(0, output).some((name) => AMONG_DOCUMENTS.test(name))) return true;
  return names.some((name) => DEPENDENCY_FOLDERS.includes(name));
}
