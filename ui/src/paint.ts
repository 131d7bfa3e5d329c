// Draws the picture and its boxes.

import type { SceneElement } from "./bindings";

export interface Overlay {
  /** The frame's width, which boxes are measured against. */
  frameWidth: number;
  elements: SceneElement[];
  emphasised: (SceneElement | undefined)[];
  colour: (name: string) => string;
}

/** From a data URL and never a `Blob`: WebKitGTK keeps about 1 KB for each blob that it has read. */
export async function decode(url: string): Promise<ImageBitmap> {
  const image = new Image();
  image.src = url;
  await image.decode();
  const bitmap = await createImageBitmap(image);
  // Frees its pixels now, and not at the next garbage collection.
  image.removeAttribute("src");
  return bitmap;
}

export function paint(canvas: HTMLCanvasElement, picture: ImageBitmap, overlay: Overlay): void {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) return;
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const [scale, line] = [canvas.width / overlay.frameWidth, Math.round(devicePixelRatio)];
  for (const element of overlay.elements) {
    const [x0, y0, x1, y1] = element.box;
    const [x, y] = [Math.round(x0 * scale) - line, Math.round(y0 * scale) - line];
    const [width, height] = [Math.round(x1 * scale) + line - x, Math.round(y1 * scale) + line - y];
    const emphasised = overlay.emphasised.includes(element);
    context.strokeStyle = overlay.colour(element.class);
    context.lineWidth = emphasised ? 3 * line : line;
    context.strokeRect(x - line / 2, y - line / 2, width + line, height + line);
    if (emphasised) {
      context.fillStyle = `${overlay.colour(element.class)}33`;
      context.fillRect(x, y, width, height);
    }
  }
}

/** Draws an element's own pixels, as large as they fit. */
export function paintThumbnail(
  canvas: HTMLCanvasElement,
  picture: ImageBitmap,
  frameWidth: number,
  [x0, y0, x1, y1]: SceneElement["box"],
): void {
  const scale = picture.width / frameWidth;
  // WebKit draws nothing from a rectangle that reaches past the picture.
  const [left, top] = [Math.max(x0 * scale - 1, 0), Math.max(y0 * scale - 1, 0)];
  const width = Math.min(x1 * scale + 1, picture.width) - left;
  const height = Math.min(y1 * scale + 1, picture.height) - top;
  const zoom = Math.min(canvas.height / height, Math.max(canvas.width / width, 0.42), 1.2);
  const context = canvas.getContext("2d");
  context?.clearRect(0, 0, canvas.width, canvas.height);
  const margin = (canvas.height - height * zoom) / 2;
  context?.drawImage(picture, left, top, width, height, 0, margin, width * zoom, height * zoom);
}
