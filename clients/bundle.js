// Builds the bundles that ship in the wheel, so that users need no Node.js.
// With --check, fails if the committed ones are stale.

import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

function bundle(entry, options) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    outdir: "out",
    ...options,
  });
  return outputFiles.map(({ text }) => text.trim());
}

const [script, style] = bundle("clients/panel/src/main.tsx", { target: "es2022" });
const [code] = bundle("clients/figma/src/main.ts", { target: "es2017" });
const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Barsmith</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<body><script>${script}</script></body>
</html>`;

const bundles = {
  "services/barsmith_services/web/panel.html": page,
  "clients/cli/barsmith_cli/figma/code.js": code,
};
for (const [path, content] of Object.entries(bundles)) {
  if (!process.argv.includes("--check")) writeFileSync(path, `${content}\n`);
  else if (readFileSync(path, "utf8").trim() !== content)
    throw new Error(`${path} is stale: run make bundles`);
}
