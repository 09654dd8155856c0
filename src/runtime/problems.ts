import { messageOf } from './failure.ts';

/** Collects what went wrong without stopping the work, as sentences for the user. Each is kept once. */
export class Problems {
  private readonly messages = new Set<string>();

  get all(): string[] {
    return [...this.messages];
  }

  add(...messages: string[]): void {
    for (const message of messages) this.messages.add(message);
  }

  /** Runs a step that the work can do without. If the step fails, its cause is added and the result is undefined. */
  async attempt<T>(step: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      this.add(messageOf(error));
      return undefined;
    }
  }
}
