/** Hands a text or bytes to the browser as a file to save. */
export function download(name: string, content: BlobPart): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([content], { type: "application/octet-stream" })),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
