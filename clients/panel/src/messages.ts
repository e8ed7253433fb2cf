/** What the panel and the Figma plugin's document code say to each other. */

import type { Bar, Element, Token } from "./api";

export interface Frame {
  id: string;
  name: string;
  /** Its export, in base64. */
  file: string;
}

export type ToPanel =
  | { type: "start"; url: string; token: string }
  | { type: "selection"; frame?: Frame; count: number }
  | { type: "page"; frames: Frame[] }
  | { type: "picture"; image?: string }
  | { type: "icons"; icons: { id: string; name: string; image: string }[] };

/** What the document code needs in order to draw any element. */
export interface Kit {
  tokens: Record<string, Token>;
  /** The file's own icon components, by token. */
  components: Record<string, string>;
}

export type ToDocument =
  | { type: "ready" }
  | { type: "connected"; token: string }
  | { type: "insert"; frameId: string; bar: Bar; element: Element; position: number; kit: Kit }
  | { type: "insert-bar"; frameId?: string; hasBar: boolean; bar: Bar; kit: Kit }
  | { type: "read-page" }
  | { type: "read-picture" }
  | { type: "show"; ids: string[] };
