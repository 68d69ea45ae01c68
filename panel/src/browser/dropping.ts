/** Files that are dropped or pasted anywhere on the page, or chosen. */

export interface Dropped {
  file: File;
  /** Where the browser gives one, it lets the panel follow the file as it is saved. */
  handle?: FileSystemFileHandle;
  /** The dropped folder, or the one within it, that it was found in. */
  folder?: FileSystemDirectoryHandle;
  /** From the dropped folder's own name on, where it was found in one. */
  path?: string;
  pasted?: boolean;
}

/** Only Chromium has these two. */
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };
type Folder = FileSystemDirectoryHandle & { values(): AsyncIterable<FileSystemHandle> };

const DESIGN_SUFFIXES = [".svg", ".svgz", ".png", ".jpg", ".jpeg", ".webp", ".json"];

type Take = (files: Promise<Dropped[]>) => void;

/** What is dropped on the library's line goes to `takeLibrary`. */
export function listenForFiles(take: Take, takeLibrary: Take, openNames: () => string[]): void {
  const show = (dragging: boolean) => document.body.classList.toggle("dragging", dragging);
  const accept = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    show(true);
  };
  // A drop just after entering another element is lost unless the entering was accepted too.
  addEventListener("dragenter", accept);
  addEventListener("dragover", accept);
  addEventListener("dragleave", ({ relatedTarget }) => show(relatedTarget !== null));
  addEventListener("drop", (event) => {
    show(false);
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (!items.length) return;
    event.preventDefault();
    const isLibrary = event.target instanceof Element && event.target.closest(".library");
    (isLibrary ? takeLibrary : take)(Promise.all(items.map(filesOf)).then((files) => files.flat()));
  });
  let pastes = 0;
  // Every pasted screenshot is called "image.png", and could pass for a new version of the last one.
  const renamed = (file: File): File => {
    if (!/^image\.\w+$/.test(file.name)) return file;
    const name = file.name.replace("image", `Pasted ${++pastes}`);
    return openNames().includes(name) ? renamed(file) : new File([file], name, file);
  };
  addEventListener("paste", ({ clipboardData }) => {
    const files = [...(clipboardData?.files ?? [])];
    if (files.length) take(Promise.resolve(files.map((file) => ({ file: renamed(file), pasted: true }))));
  });
}

/** Returns a way to open the browser's file chooser. */
export function fileChooser(take: (files: Dropped[]) => void): () => void {
  const input = document.body.appendChild(document.createElement("input"));
  Object.assign(input, { type: "file", accept: DESIGN_SUFFIXES.join(), multiple: true, hidden: true });
  input.onchange = () => {
    const files = [...(input.files ?? [])].map((file) => ({ file }));
    // Otherwise choosing a new version of the same file would go unreported.
    input.value = "";
    if (files.length) take(files);
  };
  return () => input.click();
}

async function filesOf(item: DroppedItem): Promise<Dropped[]> {
  // An item is emptied when its event ends, so both are asked for before the first await.
  const file = item.getAsFile();
  const handle = await item.getAsFileSystemHandle?.();
  if (handle?.kind === "directory") return filesIn(handle as Folder, handle.name);
  return file ? [{ file, handle: (handle as FileSystemFileHandle | null | undefined) ?? undefined }] : [];
}

async function filesIn(folder: Folder, folderPath: string): Promise<Dropped[]> {
  const reading: Promise<Dropped | Dropped[]>[] = [];
  for await (const handle of folder.values()) {
    const name = handle.name.toLowerCase();
    if (name.startsWith(".")) continue;
    const path = `${folderPath}/${handle.name}`;
    if (handle.kind === "directory") reading.push(filesIn(handle as Folder, path));
    else if (handle instanceof FileSystemFileHandle && DESIGN_SUFFIXES.some((suffix) => name.endsWith(suffix))) {
      reading.push(handle.getFile().then((file) => ({ file, handle, folder, path })));
    }
  }
  const files = (await Promise.all(reading)).flat();
  return files.sort((one, other) => one.file.name.localeCompare(other.file.name));
}
