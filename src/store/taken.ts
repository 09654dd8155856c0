// An empty file for each receipt that was taken. They are the project's, so that they outlive a session's record.
// Only a reset removes them, and its cut-off voids every earlier receipt.
import { namesIn, writeText } from './files.ts';
import { projectsFolder } from './layout.ts';

export function takenReceipts(projectId: string): Set<string> {
  return new Set(namesIn(projectsFolder(projectId, 'taken')));
}

export function markTaken(projectId: string, receiptId: string): void {
  writeText(projectsFolder(projectId, 'taken', receiptId), '', 'durable');
}
