import { isSecretFile } from '../../../text/secret-files.ts';

/** A call that names a file of secrets may print it, and no pattern knows every secret. So none of its output is stored. */
export function namesSecretFile(call: string): boolean {
  return call.split(/[\s'"<>|;&()=]+/).some(isSecretFile);
}
