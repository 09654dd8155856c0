import { accessSync, constants } from 'node:fs';
import { codeOf } from '../failure.ts';
import { storeHome } from './home.ts';

export function storeIsReadOnly(): boolean {
  try {
    accessSync(storeHome(), constants.W_OK);
    return false;
  } catch (error) {
    return codeOf(error) !== 'ENOENT';
  }
}
