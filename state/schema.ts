// Every JSON file of the store, by its path there. `npm run schemas` writes this out as schema.json.
import * as v from 'valibot';
import { LOG_LINE } from '../src/hosts/opencode/message.ts';
import { NoteSchema } from '../src/notes/note.ts';
import { RecordSchema } from '../src/record/record.ts';
import { InstallRecordSchema } from '../src/setup/install-records.ts';
import { DeliverySchema, ProblemSchema } from '../src/store/activity.ts';
import { FiringSchema } from '../src/store/guard-log.ts';
import { HandoffSchema } from '../src/store/handoffs.ts';
import { LabelSchema } from '../src/store/labels.ts';
import { RecentSchema } from '../src/store/recent.ts';
import { SummarySchema } from '../src/store/sessions.ts';
import { CopySchema, SnapshotListSchema } from '../src/store/snapshots.ts';

export const STORE_FILES = {
  'format.json': v.object({ version: v.literal(1) }),
  'hosts/*/problem.json': ProblemSchema,
  'projects/*/firings/*.json': FiringSchema,
  'projects/*/handoff.json': HandoffSchema,
  'projects/*/notes/*.json': NoteSchema,
  'projects/*/recent.json': RecentSchema,
  'projects/*/snapshots/*.json': CopySchema,
  'sessions/*/delivery.json': DeliverySchema,
  'sessions/*/documents/*.json': SnapshotListSchema,
  'sessions/*/log*.jsonl': LOG_LINE,
  'sessions/*/problem.json': ProblemSchema,
  'sessions/*/record*.json': RecordSchema,
  'sessions/*/said.json': v.object({ about: v.string(), text: v.string() }),
  'sessions/*/session.json': LabelSchema,
  'sessions/*/summary.json': SummarySchema,
  'setup/receipts/*.json': InstallRecordSchema,
};

export const storeSchema = v.pipe(
  v.partial(v.object(STORE_FILES)),
  v.title('dogear store, format 1'),
  v.description("Each property is the schema of the store's files at that path, or of each line of a .jsonl file."),
);
