export async function benchSaber(): Promise<void> {}
