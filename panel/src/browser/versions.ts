/** Whether a file is a new version of an open one, and where the designer's work belongs in it. */

import type { Connection } from "../live/connection";
import type { Marking } from "../protocol";
import { sameBytes } from "./files";
import type { Content, FileDesign, OpenFile, Work } from "./kept";

export function hasWork({ markings, wording }: Work): boolean {
  return markings.length + wording.length > 0;
}

/** Undefined where the browser cannot tell. */
export async function isSameEntry(one: Content, other: Content): Promise<boolean | undefined> {
  return one.handle && other.handle && one.handle.isSameEntry(other.handle);
}

/** The open file with the arrival as its content, or null when the two only share a name. */
export async function asNewVersion(open: OpenFile, arrival: Content, connection: Connection): Promise<OpenFile | null> {
  const { content: old, work } = open;
  const sameEntry = await isSameEntry(old, arrival);
  // A picture that comes alone keeps its layer tree.
  const design = { ...old.design, ...arrival.design, name: old.design.name };
  const updated = (work: Work, lastSound?: FileDesign): OpenFile => ({
    id: open.id,
    content: { ...old, ...arrival, design, isIcon: old.isIcon, looksLikeIcon: old.looksLikeIcon, lastSound },
    work,
  });

  if (sameBytes(old.design.data, design.data)) return updated(work, old.lastSound);
  if (!sameEntry && old.looksLikeIcon !== arrival.looksLikeIcon && !hasSidecar(old.design)) return null;
  // An icon may be redrawn from scratch, so its looks prove nothing.
  if (old.isIcon) return sameEntry === false ? null : updated(work);
  if (sameEntry && !hasWork(work)) return updated(work);

  const madeOn = old.lastSound ?? old.design;
  await whenConnected(connection);
  try {
    const carried = await carry(work, madeOn, design, connection);
    return carried && updated(carried);
  } catch {
    // One of the two cannot be read, which the check reports. The work waits for a version that can.
    return updated(work, hasWork(work) ? madeOn : undefined);
  }
}

export async function placed(
  corrections: Uint8Array,
  design: FileDesign,
  connection: Connection,
): Promise<Marking[] | null> {
  await whenConnected(connection);
  return (await connection.ask({ type: "place-corrections", design, corrections })).markings;
}

async function carry(work: Work, from: FileDesign, to: FileDesign, connection: Connection): Promise<Work | null> {
  const markings = [...work.markings, ...work.wording.map(({ layer, box }) => ({ layer, box, marks: {} }))];
  const { data } = await connection.ask({ type: "save-corrections", design: { ...from, markings } });
  const moved = await placed(data, to, connection);
  return (
    moved && {
      ...work,
      markings: moved.slice(0, work.markings.length),
      wording: work.wording.map((entry, index) => ({ ...entry, box: moved[work.markings.length + index]?.box })),
    }
  );
}

function hasSidecar(design: FileDesign): boolean {
  return design.kind === "picture" && !!design.sidecar;
}

function whenConnected({ status }: Connection): Promise<void> {
  return new Promise((resolve) => {
    const stop = status.subscribe((now) => {
      if (now !== "connected") return;
      resolve();
      queueMicrotask(() => stop());
    });
  });
}
