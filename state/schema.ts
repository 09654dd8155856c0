// Every JSON file of the store, by its path there. `npm run schemas` writes this out as schema.json.
import * as v from 'valibot';
import { LOG_LINE } from '../src/hosts/opencode/message.ts';
import { NoteSchema } from '../src/notes/note.ts';
import { InstallRecordSchema } from '../src/setup/install-records.ts';
import {
  CopySchema,
  DeedsSchema,
  DeliveredBriefSchema,
  DeliverySchema,
  FiringSchema,
  ForgottenEventsSchema,
  HandoffSchema,
  HookErrorSchema,
  LabelSchema,
  LinkSchema,
  ListingSchema,
  OpenCompactionSchema,
  PlaceSchema,
  RecentSessionsSchema,
  SnapshotSchema,
  StoredInheritanceSchema,
  StoredRecordSchema,
} from '../src/store/schemas.ts';

export const STORE_FILES = {
  'format.json': v.object({ version: v.literal(1) }),
  'hosts/*/problem.json': HookErrorSchema,
  'places/*.json': PlaceSchema,
  'projects/*/firings/*.json': FiringSchema,
  'projects/*/forgotten/*.json': ForgottenEventsSchema,
  'projects/*/handoff.json': HandoffSchema,
  'projects/*/handoffs/*.json': HandoffSchema,
  'projects/*/links/*.json': LinkSchema,
  'projects/*/notes/*.json': NoteSchema,
  'projects/*/recent.json': RecentSessionsSchema,
  'projects/*/snapshots/*.json': CopySchema,
  'sessions/*/briefs/*.json': DeliveredBriefSchema,
  'sessions/*/compacting/*.json': OpenCompactionSchema,
  'sessions/*/deeds.json': DeedsSchema,
  'sessions/*/delivery.json': DeliverySchema,
  'sessions/*/documents/*.json': SnapshotSchema,
  'sessions/*/inherited.json': StoredInheritanceSchema,
  'sessions/*/log*.jsonl': LOG_LINE,
  'sessions/*/problem.json': HookErrorSchema,
  'sessions/*/record*.json': StoredRecordSchema,
  'sessions/*/said.json': v.object({ about: v.string(), text: v.string() }),
  'sessions/*/session.json': LabelSchema,
  'sessions/*/summary.json': ListingSchema,
  'setup/receipts/*.json': InstallRecordSchema,
};

export const storeSchema = v.pipe(
  v.partial(v.object(STORE_FILES)),
  v.title('dogear store, format 1'),
  v.description("Each property is the schema of the store's files at that path, or of each line of a .jsonl file."),
);
