import { useEffect, useState } from "preact/hooks";

import type { Viewport } from "../controls/viewport";
import type { Live } from "../live/live";
import type { Box, PlacedPicture } from "../protocol";

const REST_MS = 120;
/** Enlarging a picture by less than this does not show. */
const UNSEEN_ENLARGING = 1.1;
const PNG_WIDTH_AT = 16;

/** The part in view, drawn again for the screen once the view rests at a zoom that the preview is too coarse for. */
export function useSharpPart(live: Live | undefined, frame: string, preview: PlacedPicture, viewport: Viewport) {
  const [drawn, setDrawn] = useState<{ part: PlacedPicture; over: PlacedPicture } | null>(null);
  const { centre, size, scale } = viewport;
  useEffect(() => {
    const design = live?.checker.checked.value.find(({ id }) => id === frame)?.design;
    const wanted = Math.min(scale * devicePixelRatio, design?.kind === "svg" ? Infinity : 1);
    const { png, box } = preview;
    const present = new DataView(png.buffer, png.byteOffset).getUint32(PNG_WIDTH_AT) / box[2];
    if (!live || !design || wanted < present * UNSEEN_ENLARGING) return undefined;

    const [width, height] = [Math.ceil(size[0] / scale) + 2, Math.ceil(size[1] / scale) + 2];
    const inView: Box = [Math.floor(centre[0] - width / 2), Math.floor(centre[1] - height / 2), width, height];
    const controller = new AbortController();
    const watcher = { signal: controller.signal, advance: () => undefined };
    const timer = setTimeout(() => {
      live.connection.ask({ type: "draw-part", design, box: inView, scale: wanted }, watcher).then(
        ({ picture }) => setDrawn({ part: picture, over: preview }),
        // The preview stays, which shows the same less sharply.
        () => undefined,
      );
    }, REST_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [preview, ...centre, ...size, scale]);
  return drawn?.over === preview ? drawn.part : null;
}
