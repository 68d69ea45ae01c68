/** Takes files into the run. Nothing that is open gives way, except to a new version of itself. */

import type { Live } from "../live/live";
import { markingAt } from "../markings";
import { CORRECTIONS_SUFFIX, type Held } from "../protocol";
import { messageOf } from "../words";
import type { Dropped } from "./dropping";
import { bytesOf, contentOf, isJson, sameBytes, stemOf } from "./files";
import type { BrowserHost } from "./host";
import type { Content, OpenFile } from "./kept";
import { asNewVersion, hasWork, isSameEntry, placed } from "./versions";

const LOOK_FOR_SAVES_MS = 150;
/** Many open files are looked at less often, so that the tab stays idle. */
const LOOK_PER_FILE_MS = 20;

/** Only Chromium has it. */
type Handle = FileSystemFileHandle & { requestPermission?(): Promise<PermissionState> };

export class Intake {
  /** One arrival at a time, each seeing what the one before it opened. */
  private queue: Promise<unknown>;
  /** What was chosen or dropped since the page loaded, by the content that it gave. */
  private readonly sources = new WeakMap<Uint8Array, File>();

  constructor(
    private readonly host: BrowserHost,
    private readonly live: Live,
  ) {
    this.queue = host.restore();
    void this.followSaves();
  }

  open(dropped: Promise<Dropped[]> | Dropped[]): void {
    this.inTurn(async (remarks) => {
      const all = await dropped;
      if (!all.length) throw new Error("There is no SVG, PNG, JPEG or WebP file in that folder.");
      const jsons = all.filter(({ file }) => isJson(file.name));
      const designs = all.filter(({ file }) => !isJson(file.name));
      const beside = (json: Dropped, { folder }: Dropped) => json.folder === folder;
      const remark = (error: unknown) => void remarks.push(messageOf(error));

      const reading = designs.map(async (source) => {
        const tree = jsons.find((json) => beside(json, source) && stemOf(json.file.name) === stemOf(source.file.name));
        const content = await contentOf(source, tree?.file);
        this.sources.set(content.design.data, source.file);
        return { source, tree, content };
      });
      const read = (await Promise.all(reading.map((one) => one.catch(remark)))).filter((one) => !!one);
      this.closeUnreadable();
      const ids = await this.take(
        read.map(({ content }) => content),
        remarks,
      );
      for (const json of jsons.filter((json) => !read.some(({ tree }) => tree === json))) {
        const neighbours = ids.filter((_, index) => read[index] && beside(json, read[index].source));
        await this.attach(json, neighbours).catch(remark);
      }
      this.goTo(ids);
    });
  }

  /** Designs that came with the link, from Inkscape. */
  openHeld({ designs, team }: Held): void {
    const contents = designs.map((held): Content => {
      const { name, data } = held;
      const sidecar = held.kind === "figma" ? new TextEncoder().encode(held.tree) : undefined;
      const design = held.kind === "figma" ? { kind: "picture" as const, name, data, sidecar } : held;
      return {
        design: { ...design, data: data.slice() },
        fileName: name,
        isIcon: false,
        looksLikeIcon: false,
        onDisk: false,
        team,
      };
    });
    this.inTurn(async (remarks) => this.goTo(await this.take(contents, remarks)));
  }

  /** Reads the mockups from the disk again, and resolves to the names of those that the browser withholds. */
  async reread(): Promise<string[]> {
    const withheld: string[] = [];
    for (const open of this.host.files.value.filter(({ content }) => content.onDisk && !content.isIcon)) {
      const { handle, design, fileName } = open.content;
      const isCurrent = async () => {
        // A file that was chosen with the button can be read only for as long as it is unchanged.
        const source = this.sources.get(design.data);
        if (!handle) return !!source && sameBytes(await bytesOf(source), design.data);
        await (handle as Handle).requestPermission?.();
        await this.takeSave(open);
        return true;
      };
      if (!(await isCurrent().catch(() => false))) withheld.push(fileName);
    }
    return withheld;
  }

  private inTurn(work: (remarks: string[]) => Promise<void>): void {
    const remarks: string[] = [];
    const done = this.queue.then(() => work(remarks));
    this.queue = done.catch(() => undefined);
    this.live.act(async () => {
      await done;
      const [text, ...details] = remarks;
      return text ? { text, details, failed: true } : undefined;
    });
  }

  /** Resolves to the id that each of the arrivals has. */
  private async take(arrivals: Content[], remarks: string[]): Promise<string[]> {
    const taken = new Map<string, OpenFile>();
    const names = new Set(this.host.files.value.map(({ content }) => content.design.name));
    // Later than every open file's, whatever the clock says.
    const moment = Math.max(Date.now(), ...this.host.files.value.map(({ id }) => parseInt(id) + 1));
    for (const arrival of arrivals) {
      const namesakes = this.host.files.value.filter(
        ({ id, content }) => content.fileName === arrival.fileName && !taken.has(id),
      );
      const file = (await this.versionAmong(namesakes, arrival)) ?? {
        id: `${moment}-${String(taken.size).padStart(6, "0")}`,
        content: { ...arrival, design: { ...arrival.design, name: freeName(arrival.fileName, names) } },
        work: { markings: [], wording: [], snapshots: new Map() },
      };
      taken.set(file.id, file);
      names.add(file.content.design.name);
      if (!namesakes.some(({ id }) => id === file.id) && namesakes.some(({ work }) => hasWork(work))) {
        remarks.push(
          `This ${arrival.fileName} is unlike the open one, which keeps your corrections. Both are open now.`,
        );
      }
    }
    const ids = [...taken.keys()];
    const handles = new Set(arrivals.map(({ handle }) => handle));
    const open = this.host.files.value.map((file) => {
      const version = taken.get(file.id);
      taken.delete(file.id);
      // Where a file was overwritten with another design, it is that one which is followed from now on.
      const isOverwritten = !version && file.content.handle && handles.has(file.content.handle);
      return isOverwritten
        ? { ...file, content: { ...file.content, handle: undefined, onDisk: false } }
        : (version ?? file);
    });
    this.host.set([...open, ...taken.values()]);
    return ids;
  }

  private async versionAmong(namesakes: OpenFile[], arrival: Content): Promise<OpenFile | null> {
    const entries = await Promise.all(namesakes.map(({ content }) => isSameEntry(content, arrival)));
    for (const { id, content } of entries.includes(true) ? namesakes.filter((_, index) => entries[index]) : namesakes) {
      if (entries.includes(true)) arrival.handle = content.handle;
      // The designer may go on working while the companion compares the two.
      const latest = () => this.host.files.value.find((file) => file.id === id);
      for (let open = latest(); open; open = latest()) {
        const version = await asNewVersion(open, arrival, this.live.connection);
        if (!version) break;
        if (latest()?.work === open.work) return version;
      }
    }
    return null;
  }

  /** Corrections, or the layer tree of a picture that is open already. Other JSON in a folder is none of our business. */
  private async attach({ file, folder }: Dropped, neighbours: string[]): Promise<void> {
    const isCorrections = file.name.endsWith(CORRECTIONS_SUFFIX);
    const owns = ({ content: { fileName, design } }: OpenFile) =>
      isCorrections
        ? fileName + CORRECTIONS_SUFFIX === file.name
        : design.kind === "picture" && stemOf(fileName) === stemOf(file.name);
    const owners = this.host.files.value.filter(owns);
    const owner = owners.find(({ id }) => neighbours.includes(id)) ?? (folder ? undefined : owners.at(-1));
    if (!owner) {
      if (folder) return;
      const wanted = isCorrections
        ? file.name.slice(0, -CORRECTIONS_SUFFIX.length)
        : `a picture named ${stemOf(file.name)}`;
      throw new Error(`${file.name} is of use only with its design: open it together with ${wanted}.`);
    }
    const { design } = owner.content;
    const data = await bytesOf(file);
    if (!isCorrections) {
      const content = { ...owner.content, design: { ...design, sidecar: data }, isIcon: false };
      this.host.set(this.host.files.value.map((open) => (open.id === owner.id ? { ...open, content } : open)));
      return;
    }
    const saved = await placed(data, design, this.live.connection);
    if (!saved) throw new Error(`${file.name} was made on a design that looks unlike ${design.name}, and is not used.`);
    this.host.changeWork([owner.id], ({ markings }) => ({
      markings: [...saved.filter((marking) => !markingAt(markings, marking)), ...markings],
    }));
  }

  /** Their errors have been seen by the time that the designer brings other files. */
  private closeUnreadable(): void {
    const unread = new Set(this.live.checker.unread.value.map(({ file }) => file));
    const strays = this.host.files.value.filter(
      ({ content, work }) => unread.has(content.design.name) && !hasWork(work),
    );
    if (strays.length) this.host.close(strays.map(({ id }) => id));
    this.live.notice.value = null;
  }

  private goTo(ids: string[]): void {
    const files = this.host.files.value;
    const mockups = files.filter(({ id, content }) => ids.includes(id) && !content.isIcon);
    const icons = files.filter(({ content }) => content.isIcon);
    const { tab, shown, subject } = this.live.panel;
    if (mockups.length) {
      shown.value = mockups.length === 1 ? (mockups[0]?.id ?? null) : null;
      if (tab.value !== "Tooltips") tab.value = "Review";
    } else if (icons.length > 1 && ids.some((id) => id !== subject.value?.layer)) tab.value = "Set";
    else if (ids.length) {
      tab.value = "Icon";
      const { picked } = this.live;
      if (picked.value && subject.value?.layer !== picked.value.id)
        subject.value = { ...picked.value, layer: picked.value.id };
    }
  }

  private async takeSave({ content: { handle, lastModified } }: OpenFile): Promise<void> {
    const file = await handle?.getFile();
    if (!file || file.lastModified === lastModified) return;
    const content = await contentOf({ file, handle });
    this.inTurn(async (remarks) => {
      // It may have been closed meanwhile.
      if (this.host.files.value.some((open) => open.content.handle === handle)) await this.take([content], remarks);
    });
    await this.queue;
  }

  private async followSaves(): Promise<never> {
    for (;;) {
      const pause_ms = LOOK_FOR_SAVES_MS + LOOK_PER_FILE_MS * this.host.files.value.length;
      await new Promise((resolve) => setTimeout(resolve, pause_ms));
      await this.queue;
      // Editors replace a file to save it, so it can be missing or changing for a moment. The next look gets it.
      for (const open of document.hidden ? [] : this.host.files.value) await this.takeSave(open).catch(() => undefined);
    }
  }
}

function freeName(name: string, taken: Set<string>): string {
  const stem = stemOf(name);
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = `${stem} (${copy})${name.slice(stem.length)}`;
  return free;
}
