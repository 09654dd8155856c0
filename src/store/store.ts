import { accessSync, constants, mkdtempSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Clock } from '../runtime/clock.ts';
import { codeOf } from '../runtime/failure.ts';
import type { CutoffScope } from './cutoffs.ts';
import { Cutoffs, cutoffPath, mendFutureCutoffs } from './cutoffs.ts';
import { namesIn, StoreFiles } from './files.ts';
import { formatProblem } from './format.ts';
import { sessionPaths, storePaths } from './layout.ts';
import { ProjectStore } from './project-store.ts';
import type { Label } from './schemas.ts';
import { LabelSchema } from './schemas.ts';
import { SessionStore } from './session-store.ts';

/** The store, for the length of one hook or command. Its projects and sessions hide whatever a reset has forgotten. */
export class Store {
  readonly paths: ReturnType<typeof storePaths>;
  readonly files: StoreFiles;
  private knownCutoffs?: Cutoffs;

  constructor(
    readonly home: string,
    readonly clock: Clock,
  ) {
    this.paths = storePaths(home);
    this.files = new StoreFiles(home);
  }

  /** Read once, so that all of one run agrees on what is forgotten. */
  private get cutoffs(): Cutoffs {
    if (!this.knownCutoffs) mendFutureCutoffs(this.home, this.files, this.clock.now());
    this.knownCutoffs ??= new Cutoffs(this.home);
    return this.knownCutoffs;
  }

  addCutoffs(scopes: CutoffScope[]): void {
    const now = this.clock.now();
    for (const scope of scopes) this.files.writeText(cutoffPath(this.home, scope, now), '', 'durable');
    this.knownCutoffs = undefined;
  }

  /** The resets of a project hold for it under its new id too. With `keep`, they also stay with the old one. */
  passCutoffs(fromId: string, toId: string, { keep }: { keep: boolean }): void {
    for (const name of namesIn(this.paths.cutoffs).filter((each) => each.startsWith(`project-${fromId}@`))) {
      this.files.writeText(join(this.paths.cutoffs, name.replace(fromId, toId)), '', 'durable');
      if (!keep) this.files.remove(join(this.paths.cutoffs, name));
    }
    this.knownCutoffs = undefined;
  }

  project(projectId: string): ProjectStore {
    return new ProjectStore(this.home, this.clock, projectId, this.cutoffs);
  }

  projects(): ProjectStore[] {
    return namesIn(this.paths.projects).map((id) => this.project(id));
  }

  session(key: string, projectId: string): SessionStore {
    return new SessionStore(this.home, this.clock, key, projectId, this.cutoffs.of(projectId, key));
  }

  sessionKeys(projectId?: string): string[] {
    const keys = namesIn(this.paths.sessions);
    return projectId === undefined ? keys : keys.filter((key) => this.label(key)?.project.id === projectId);
  }

  label(key: string): Label | undefined {
    return this.files.json(sessionPaths(this.home, key).label, LabelSchema, 'cache').read();
  }

  formatProblem(): string | undefined {
    return formatProblem(this.home);
  }

  isReadOnly(): boolean {
    try {
      // On Windows, `access` does not look at a folder's permissions.
      if (process.platform === 'win32') rmdirSync(mkdtempSync(`${this.home}/.tmp-`));
      else accessSync(this.home, constants.W_OK);
      return false;
    } catch (error) {
      return codeOf(error) !== 'ENOENT';
    }
  }
}
