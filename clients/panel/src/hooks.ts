import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { type Call, type Token, messageOf } from "./api";

export interface Session {
  call: Call;
  tokens: Record<string, Token>;
}

export const SessionContext = createContext<Session | undefined>(undefined);
export const useSession = (): Session => useContext(SessionContext)!;

export const TYPING_PAUSE_MS = 120;

export interface Reply<T> {
  /** While a newer one is on its way, this is still the last. */
  value?: T;
  error?: string;
  loading: boolean;
  retry: () => void;
}

/** Asks again whenever `inputs` change. A reply to earlier inputs is dropped, however late. */
export function useReply<T>(
  ask: () => Promise<T> | undefined,
  inputs: unknown[],
  pauseMs = 0,
): Reply<T> {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([inputs, attempt]);
  const [state, setState] = useState<{ key?: string; value?: T; error?: string }>({});
  useEffect(() => {
    let current = true;
    const timer = setTimeout(async () => {
      try {
        const value = await ask();
        if (current) setState({ key, value });
      } catch (error) {
        if (current) setState({ key, error: messageOf(error) });
      }
    }, pauseMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { ...state, loading: state.key !== key, retry: () => setAttempt(attempt + 1) };
}

export interface History<T> {
  now: T;
  /** Changes in a row that name the same `run`, such as typing, undo as one. */
  set: (next: T, run?: string) => void;
  undo?: () => void;
  redo?: () => void;
}

export function useHistory<T>(first: T): History<T> {
  const [{ steps, at }, update] = useState({ steps: [first], at: 0, run: "" });
  const go = (to: number) => (to in steps ? () => update({ steps, at: to, run: "" }) : undefined);
  return {
    now: steps[at] as T,
    set: (next, run = "") =>
      update((last) => {
        const kept = last.steps.slice(0, run && run === last.run ? last.at : last.at + 1);
        return { steps: [...kept, next], at: kept.length, run };
      }),
    undo: go(at - 1),
    redo: go(at + 1),
  };
}
