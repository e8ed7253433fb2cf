/** The live bar, with its next element as a ghost. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Bar, Element } from "./api";
import { BarFrame, Face, useNames } from "./BarView";
import { elementsOf, isWorded, moved, nextPosition, spliced, wording } from "./bars";
import { IconButton } from "./parts";

interface Props {
  bar: Bar;
  ghost?: string;
  /** The ghost is still that of an earlier bar or description. */
  waiting: boolean;
  onAccept: (token: string) => void;
  onChange: (bar: Bar, run?: string) => void;
}

export function Editor({ bar, ghost: offered, waiting, onAccept, onChange }: Props) {
  const [chosen, choose] = useState(-1);
  const [dismissed, setDismissed] = useState(false);
  const [owed, setOwed] = useState(0);
  const dragged = useRef(-1);
  const textInput = useRef<HTMLInputElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const nameOf = useNames();

  const elements = elementsOf(bar);
  const selected = elements[chosen];
  const ghost = dismissed || waiting ? undefined : offered;
  const ghostElement: Element = { token: ghost };
  const shown = ghost ? spliced(bar, nextPosition(bar), 0, ghostElement) : bar;

  // A quick Tab that comes before the suggestion is kept until it arrives.
  useLayoutEffect(() => {
    if (!owed || waiting) return;
    setOwed(ghost ? owed - 1 : 0);
    if (ghost) onAccept(ghost);
  }, [owed, waiting, bar]);

  const move = (from: number, to: number) => {
    if (!elements[from] || !elements[to] || from === to) return;
    onChange(moved(bar, from, to));
    choose(to);
  };
  const remove = () => {
    onChange(spliced(bar, chosen, 1));
    choose(Math.min(chosen, elements.length - 2));
    stage.current?.focus();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const step =
      ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0) * (bar.style?.rightToLeft ? -1 : 1);
    if (event.key === "Tab" && !event.shiftKey && !dismissed && (ghost || waiting))
      setOwed((n) => n + 1);
    else if (event.key === "Escape") setDismissed(true);
    else if (step && event.altKey) move(chosen, chosen + step);
    else if (step)
      choose(
        selected
          ? Math.max(0, Math.min(elements.length - 1, chosen + step))
          : step < 0
            ? elements.length - 1
            : 0,
      );
    else if (selected && ["Delete", "Backspace"].includes(event.key)) remove();
    else if (selected && event.key === "Enter") textInput.current?.select();
    else return;
    event.preventDefault();
  };

  const draw = (element: Element) => {
    const index = elements.indexOf(element);
    return element === ghostElement ? (
      <span
        class={`slot ghost is-${ghost}`}
        title={`Add ${nameOf(element)}`}
        aria-hidden="true"
        onClick={() => onAccept(ghost!)}
      >
        <Face element={element} />
      </span>
    ) : (
      <span
        id={`element-${index}`}
        class={`slot is-${element.token}`}
        style={{ color: element.color }}
        role="option"
        aria-label={nameOf(element)}
        aria-selected={index === chosen}
        draggable
        onClick={() => choose(index)}
        onDragStart={() => (dragged.current = index)}
        onDragEnd={() => (dragged.current = -1)}
        onDragOver={(event) => event.preventDefault()}
        onDrop={() => move(dragged.current, index)}
      >
        <Face element={element} />
      </span>
    );
  };

  return (
    <>
      <div
        ref={stage}
        class="phone stage"
        role={elements.length ? "listbox" : "group"}
        tabIndex={0}
        aria-label="Your bar"
        aria-orientation={elements.length ? "horizontal" : undefined}
        aria-activedescendant={selected && `element-${chosen}`}
        aria-describedby="editor-help"
        onKeyDown={onKeyDown}
        onBlur={() => setDismissed(false)}
      >
        <BarFrame bar={shown} draw={draw} />
      </div>
      <p id="editor-help" class="hint" aria-live="polite">
        {ghost ? (
          <>
            In the bar, <kbd>Tab</kbd> adds {nameOf(ghostElement)}. <kbd>Esc</kbd> hides it.
          </>
        ) : (
          <>
            <kbd>←</kbd> <kbd>→</kbd> select. With <kbd>Alt</kbd> they reorder.
          </>
        )}
      </p>
      {selected && (
        <div class="row" role="group" aria-label="Selected element">
          {isWorded(selected) ? (
            <input
              ref={textInput}
              class="grow"
              aria-label={`Text of the ${nameOf({ token: selected.token }).toLowerCase()}`}
              value={selected.text ?? ""}
              placeholder={wording({ token: selected.token })}
              maxLength={500}
              onInput={({ currentTarget: { value: text } }) =>
                onChange(spliced(bar, chosen, 1, { ...selected, text }), `text ${chosen}`)
              }
              onKeyDown={({ key }) => key === "Enter" && stage.current?.focus()}
            />
          ) : (
            <strong class="grow">{nameOf(selected)}</strong>
          )}
          <IconButton
            icon="arrow_backward"
            label="Move earlier"
            onClick={chosen > 0 ? () => move(chosen, chosen - 1) : undefined}
          />
          <IconButton
            icon="arrow_forward"
            label="Move later"
            onClick={elements[chosen + 1] && (() => move(chosen, chosen + 1))}
          />
          <IconButton icon="delete" label="Remove" onClick={remove} />
        </div>
      )}
    </>
  );
}
