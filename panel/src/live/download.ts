import type { File as SentFile } from "../protocol";

/** Long enough for a browser to have started the download. */
const KEEP_MS = 60_000;

export function save({ name, media_type, data }: Omit<SentFile, "type">): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data.slice()], { type: media_type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
