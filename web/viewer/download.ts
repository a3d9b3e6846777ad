/** Hands a text to the browser as a file to save. */
export function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([text])),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
