/** Pictures are shown only through `data:` addresses of images, in which no script runs and nothing is fetched. */

const CHUNK_BYTES = 2 ** 15;
const addresses = new WeakMap<Uint8Array, string>();

export function pngAddress(png: Uint8Array): string {
  let address = addresses.get(png);
  if (!address) {
    let binary = "";
    for (let start = 0; start < png.length; start += CHUNK_BYTES) {
      binary += String.fromCharCode(...png.subarray(start, start + CHUNK_BYTES));
    }
    address = `data:image/png;base64,${btoa(binary)}`;
    addresses.set(png, address);
  }
  return address;
}

export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
