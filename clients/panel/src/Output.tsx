/** How the bar looks, and taking it away as a picture or as code. */

import { useState } from "preact/hooks";
import { type Bar, type Style, messageOf } from "./api";
import { elementsOf } from "./bars";
import { useSession } from "./hooks";
import { bytesOf, copyText, download } from "./host";

const VARIANTS = {
  small: "Small",
  centered: "Centred",
  medium: "Medium",
  large: "Large",
  search: "Search",
};
const FORMATS = {
  compose: "Compose",
  xml: "Menu XML",
  flutter: "Flutter",
  swiftui: "SwiftUI",
  svg: "SVG",
  png: "PNG",
};

const options = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => <option value={value}>{label}</option>);

export function Appearance({ bar, onChange }: { bar: Bar; onChange: (bar: Bar) => void }) {
  const style = bar.style ?? {};
  const restyle = (change: Style, elements = elementsOf(bar)) =>
    onChange({ ...bar, elements, style: { ...style, ...change } });
  const setVariant = (variant: string) => {
    // The search variant is the one that has a field for a title.
    const [from, to] =
      variant === "search"
        ? ["title", "field"]
        : style.variant === "search"
          ? ["field", "title"]
          : [];
    const convert = !elementsOf(bar).some(({ token }) => token === to);
    restyle(
      { variant },
      elementsOf(bar).map((e) => (convert && e.token === from ? { ...e, token: to } : e)),
    );
  };
  const setDark = (dark: boolean) =>
    restyle(
      { dark, background: "", foreground: "" },
      elementsOf(bar).map(({ color, ...e }) => e),
    );
  return (
    <div class="row wrap">
      <select
        aria-label="Variant"
        value={style.variant ?? "small"}
        onChange={(e) => setVariant(e.currentTarget.value)}
      >
        {options(VARIANTS)}
      </select>
      <label class="check">
        <input
          type="checkbox"
          checked={!!style.dark}
          onChange={(e) => setDark(e.currentTarget.checked)}
        />
        Dark
      </label>
      <label class="check">
        <input
          type="checkbox"
          checked={!!style.rightToLeft}
          onChange={(e) => restyle({ rightToLeft: e.currentTarget.checked })}
        />
        Right to left
      </label>
    </div>
  );
}

export function Export({ bar }: { bar: Bar }) {
  const { call } = useSession();
  const [format, setFormat] = useState<keyof typeof FORMATS>("compose");
  const [said, say] = useState("");

  const take =
    (
      deliver: (
        files: { name: string; bytes: Uint8Array<ArrayBuffer> }[],
      ) => Promise<string> | string,
    ) =>
    async () => {
      try {
        const { files = [] } = await call("WriteBar", { bar, format });
        say(
          await deliver(
            files.map((file) => ({
              name: file.name!.split("/").pop()!,
              bytes: bytesOf(file.content!),
            })),
          ),
        );
      } catch (error) {
        say(messageOf(error));
      }
    };
  const copy = take(async ([main, ...drawables]) => {
    const { bytes } = main!;
    const copied =
      format === "png"
        ? await navigator.clipboard
            ?.write([new ClipboardItem({ "image/png": new Blob([bytes], { type: "image/png" }) })])
            .then(
              () => true,
              () => false,
            )
        : copyText(new TextDecoder().decode(bytes));
    if (!copied) return "Copying is not allowed here. Save it instead.";
    return `Copied as ${FORMATS[format]}.${drawables.length ? " Save gives its drawables too." : ""}`;
  });
  const save = take((files) => {
    for (const { name, bytes } of files) download(name, bytes);
    return `Saved ${files.map(({ name }) => name).join(", ")}.`;
  });

  const empty = !elementsOf(bar).length;
  return (
    <>
      <div class="row">
        <select
          class="grow"
          aria-label="Format"
          value={format}
          onChange={(e) => setFormat(e.currentTarget.value as typeof format)}
        >
          {options(FORMATS)}
        </select>
        <button disabled={empty} onClick={copy}>
          Copy
        </button>
        <button disabled={empty} onClick={save}>
          Save
        </button>
      </div>
      <p class="hint" role="status">
        {said}
      </p>
    </>
  );
}
