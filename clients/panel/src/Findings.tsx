import type { Bar, Finding } from "./api";
import { Glyph } from "./BarView";

export function Findings({
  findings,
  onFix,
}: {
  findings: Finding[];
  onFix?: (fixed: Bar) => void;
}) {
  return (
    <ul class="findings">
      {findings.map(({ reason, fix, fixed }) => (
        <li class="row">
          <Glyph token="warning" />
          <span class="grow">
            {reason} <span class="hint">{fix}</span>
          </span>
          {fixed && onFix && (
            <button aria-label={`Fix: ${fix}`} onClick={() => onFix(fixed)}>
              Fix
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
