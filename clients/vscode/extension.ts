import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("barsmith").get("path", "barsmith");
  const documentSelector = ["**/*.kt", "**/res/menu*/*.xml"].map((pattern) => ({
    scheme: "file",
    pattern,
  }));
  client = new LanguageClient(
    "barsmith",
    "Barsmith",
    { command, args: ["lsp"] },
    { documentSelector },
  );
  await client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
