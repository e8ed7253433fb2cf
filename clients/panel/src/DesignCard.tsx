/** One of the user's designs: its picture, its bars, and its tags to accept or reject. */

import type { Bar, Design } from "./api";
import { BarCard, IconButton, percent } from "./parts";

interface Props {
  design: Design;
  onUse: (bar: Bar) => void;
  onRemove: () => void;
  onJudge: (tag: string, accepted: boolean) => void;
}

export function DesignCard({ design, onUse, onRemove, onJudge }: Props) {
  const file = design.name?.split("/").pop();
  return (
    <div>
      <div class="row">
        <h3 class="grow">
          {file} <span class="hint">{[design.app, design.kind].filter(Boolean).join(" · ")}</span>
        </h3>
        <IconButton icon="delete" label={`Remove ${design.name}`} onClick={onRemove} />
      </div>
      <div class="row design">
        {design.thumbnail && <img src={`data:image/webp;base64,${design.thumbnail}`} alt="" />}
        <div class="grow">
          <ul class="row wrap" aria-label={`Tags of ${file}`}>
            {design.tags?.map(({ name = "", origin, probability }) => (
              <li class={`chip ${origin}`} key={name} title={origin}>
                {name}
                {origin === "suggested" && <span class="hint">{percent(probability)}</span>}
                {(origin === "suggested" || origin === "rejected") && (
                  <IconButton
                    icon={origin === "rejected" ? "undo" : "check"}
                    label={`Accept ${name}`}
                    onClick={() => onJudge(name, true)}
                  />
                )}
                {(origin === "suggested" || origin === "accepted") && (
                  <IconButton
                    icon="close"
                    label={`Reject ${name}`}
                    onClick={() => onJudge(name, false)}
                  />
                )}
              </li>
            ))}
          </ul>
          <ul class="cards">
            {design.bars?.map((bar) => (
              <BarCard bar={bar} onUse={onUse}>
                {bar.name}
              </BarCard>
            ))}
          </ul>
        </div>
      </div>
    </div>
  );
}
