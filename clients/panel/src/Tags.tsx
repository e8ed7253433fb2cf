/** The tab that suggests a design's missing tags, and says what each rests on. */

import { useState } from "preact/hooks";
import { messageOf } from "./api";
import { contentOf, useIncomingFiles } from "./FileSource";
import { TYPING_PAUSE_MS, useReply, useSession } from "./hooks";
import { inFigma, tellFigma, useFigma } from "./host";
import { Awaited, FilePicker, IconButton, Section, percent } from "./parts";
import { Vocabulary } from "./Vocabulary";

function MissingTags() {
  const { call } = useSession();
  const [{ image, problem, turn }, show] = useState({ image: "", problem: "", turn: 0 });
  const [typed, setTyped] = useState("");
  const [chosen, choose] = useState<string>();
  const setImage = (image: string, problem = "") => show({ image, problem, turn: turn + 1 });
  const open = ([file]: File[]) =>
    file && contentOf(file).then(setImage, (error) => setImage("", messageOf(error)));
  useIncomingFiles(true, open);
  useFigma("picture", ({ image }) => setImage(image ?? "", image ? "" : "Select one frame first."));

  const tags = typed.split(",").filter((tag) => tag.trim());
  const reply = useReply(
    () =>
      image || tags.length
        ? call("SuggestTags", { image, tags, limit: 8, explain: true })
        : undefined,
    [turn, tags],
    TYPING_PAUSE_MS,
  );
  const suggestions = reply.value?.tags ?? [];
  const explained =
    suggestions.find(({ name }) => name === chosen) ?? suggestions.find((tag) => tag.saliency);
  // The browser tells an image's format from its bytes.
  const source = (bytes: string) => `data:image/png;base64,${bytes}`;

  return (
    <Section
      title="Missing tags"
      aside={
        <div class="row">
          {inFigma && (
            <button onClick={() => tellFigma({ type: "read-picture" })}>Use frame</button>
          )}
          <FilePicker label="Open a screenshot" onFiles={open} />
          {image && (
            <IconButton icon="close" label="Remove the image" onClick={() => setImage("")} />
          )}
        </div>
      }
    >
      <input
        aria-label="The tags it has"
        placeholder="The tags it has, such as: wallet, credit card"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {!image && !tags.length ? (
        <p class="hint">Drop or paste a screenshot, type its tags, or do both.</p>
      ) : (
        <Awaited reply={reply}>
          {() => (
            <div class="row explained">
              {image && (
                <figure>
                  <div class="shot">
                    <img src={source(image)} alt="Your screenshot" />
                    {explained?.saliency && !reply.loading && (
                      <img
                        class="saliency"
                        src={source(explained.saliency)}
                        alt={`What counted for ${explained.name}`}
                      />
                    )}
                  </div>
                  <figcaption class="caption">
                    {explained?.saliency
                      ? `The bright places counted for ${explained.name}.`
                      : "No one place counted for this tag."}
                  </figcaption>
                </figure>
              )}
              <ul class="grow">
                {suggestions.map(({ name, category, probability, because }) => (
                  <li key={name}>
                    <button
                      class="offer"
                      aria-pressed={name === explained?.name}
                      onClick={() => choose(name)}
                    >
                      <span class="grow">
                        {name} <span class="hint">{category}</span>
                        {because && (
                          <span class="hint because">because of {because.join(", ")}</span>
                        )}
                      </span>
                      <span class="figure">{percent(probability)}</span>
                    </button>
                  </li>
                ))}
              </ul>
            </div>
          )}
        </Awaited>
      )}
    </Section>
  );
}

export function Tags() {
  return (
    <div class="columns">
      <MissingTags />
      <Vocabulary />
    </div>
  );
}
