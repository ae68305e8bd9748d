export function download(name: string, parts: Iterable<string>): void {
  const href = URL.createObjectURL(new Blob([...parts], { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
