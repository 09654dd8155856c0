import * as v from 'valibot';
import { namesIn, StoredFile } from './files.ts';
import { sessionsFolder } from './layout.ts';

/** Whose session a folder of the store holds. */
export const LabelSchema = v.object({
  host: v.string(),
  id: v.string(),
  transcript: v.optional(v.string()),
  project: v.object({ id: v.string(), root: v.string(), mainRoot: v.string() }),
});
export type Label = v.InferOutput<typeof LabelSchema>;

export function labelFile(key: string): StoredFile<Label> {
  return new StoredFile(sessionsFolder(key, 'session.json'), LabelSchema, 'cache');
}

export function storedLabels(keys = namesIn(sessionsFolder())): Map<string, Label> {
  return new Map(
    keys.flatMap((key) => {
      const label = labelFile(key).read();
      return label ? [[key, label] as const] : [];
    }),
  );
}

export function sessionKeysOf(projectId: string): string[] {
  return [...storedLabels()].flatMap(([key, { project }]) => (project.id === projectId ? key : []));
}
