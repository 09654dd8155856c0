export async function runHook(_hostName: string, _flags: string[]): Promise<void> {}
