/** The two places the panel runs in: a browser tab, and Figma's iframe. */

import { useEffect, useRef } from "preact/hooks";
import type { ToDocument, ToPanel } from "./messages";

// The gateway forbids framing its page, so a framed panel is Figma's.
export const inFigma = window.parent !== window;

export function tellFigma(message: ToDocument): void {
  parent.postMessage({ pluginMessage: message }, "*");
}

export function useFigma<T extends ToPanel["type"]>(
  type: T,
  handler: (message: Extract<ToPanel, { type: T }>) => void,
): void {
  const latest = useRef(handler);
  latest.current = handler;
  useEffect(() => {
    const listen = (event: MessageEvent) => {
      if (inFigma && event.data?.pluginMessage?.type === type)
        latest.current(event.data.pluginMessage);
    };
    addEventListener("message", listen);
    return () => removeEventListener("message", listen);
  }, [type]);
}

/** The token of the link that `barsmith serve` prints, or of an earlier visit. */
export function browserToken(): string {
  const linked = new URLSearchParams(location.hash.slice(1)).get("token");
  if (linked) history.replaceState(null, "", location.pathname);
  return linked ?? localStorage.getItem("token") ?? "";
}

export function rememberToken(token: string): void {
  if (inFigma) tellFigma({ type: "connected", token });
  else localStorage.setItem("token", token);
}

export async function base64Of(file: Blob): Promise<string> {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Error("The file cannot be opened."));
    reader.readAsDataURL(file);
  });
  return String(reader.result).split(",")[1] ?? "";
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** Figma's iframe may not use the clipboard API, but the older command works everywhere. */
export function copyText(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

export function download(name: string, content: Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
