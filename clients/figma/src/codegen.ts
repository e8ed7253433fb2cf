/** Dev Mode: the selected bar as code. */

import { ApiError, connect, messageOf } from "../../panel/src/api";
import { exported, screenOf } from "./exporting";

const HIGHLIGHTING: Record<string, CodegenResult["language"]> = {
  compose: "KOTLIN",
  xml: "HTML",
  swiftui: "SWIFT",
};
const PATIENCE_MS = 12_000; // Figma gives up after 15 s
const ADVICE: Record<string, string> = {
  unauthenticated: "Open Barsmith once in Design mode, and paste your token there.",
  unreachable: `Barsmith does not answer at ${GATEWAY}. Start it with \`barsmith serve\`.`,
};

const note = (code: string): CodegenResult[] => [
  { title: "Barsmith", language: "PLAINTEXT", code },
];

export function generateCode(event: CodegenEvent): Promise<CodegenResult[]> {
  const late = new Promise<CodegenResult[]>((resolve) =>
    setTimeout(() => resolve(note(ADVICE.unreachable!)), PATIENCE_MS),
  );
  const written = write(event).catch((error) =>
    note((error instanceof ApiError && ADVICE[error.code]) || messageOf(error)),
  );
  return Promise.race([written, late]);
}

async function write({ node, language }: CodegenEvent): Promise<CodegenResult[]> {
  const screen = screenOf(node);
  if (!screen) return note("Select a phone frame, or a top app bar.");
  const call = connect(GATEWAY, (await figma.clientStorage.getAsync(GATEWAY)) ?? "");
  const [bar] = (await call("ReadBars", { file: (await exported(screen)).file })).bars ?? [];
  if (!bar) return note(`No top app bar is visible in ${screen.name}.`);
  const { files = [] } = await call("WriteBar", { bar, format: language });
  return files.map(({ name = "", content = "" }) => ({
    title: name,
    language: HIGHLIGHTING[language] ?? "PLAINTEXT",
    code: utf8(figma.base64Decode(content)),
  }));
}

/** The sandbox has no TextDecoder. */
function utf8(bytes: Uint8Array): string {
  return decodeURIComponent(
    Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""),
  );
}
