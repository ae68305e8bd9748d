export function download(name: string, parts: Iterable<BlobPart>): void {
  const href = URL.createObjectURL(new Blob([...parts], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
