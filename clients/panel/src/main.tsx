/** Connects, asking for the token if need be, and then shows the workspace. */

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, connect } from "./api";
import { type Session, SessionContext, useReply } from "./hooks";
import { browserToken, inFigma, rememberToken, tellFigma, useFigma } from "./host";
import { Workspace } from "./Workspace";
import "./panel.css";

interface Access {
  url: string;
  token: string;
}

async function open({ url, token }: Access): Promise<Session | ApiError> {
  const call = connect(url, token);
  try {
    const { tokens = [] } = await call("ListTokens", {});
    return { call, tokens: Object.fromEntries(tokens.map((entry) => [entry.token, entry])) };
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}

function TokenForm({ wasWrong, onToken }: { wasWrong: boolean; onToken: (token: string) => void }) {
  const submit = (input: HTMLInputElement | null) => {
    // People paste the whole link as often as the token in it.
    const pasted = input?.value.trim() ?? "";
    onToken(new URLSearchParams(pasted.split("#")[1]).get("token") ?? pasted);
  };
  // Not a form, since a sandboxed frame may not submit one.
  return (
    <>
      <p>
        Paste your access token, or the link that <code>barsmith serve</code> prints. For a team's
        server, ask whoever runs it.
      </p>
      {wasWrong && (
        <p class="problem" role="alert">
          The server does not accept that token.
        </p>
      )}
      <div class="row">
        <input
          id="token"
          class="grow"
          type="password"
          aria-label="Access token"
          onKeyDown={(e) => e.key === "Enter" && submit(e.currentTarget)}
        />
        <button class="primary" onClick={() => submit(document.querySelector("#token"))}>
          Connect
        </button>
      </div>
    </>
  );
}

function Unreachable({ error, onRetry }: { error: ApiError; onRetry: () => void }) {
  return (
    <>
      <p class="problem" role="alert">
        {error.message}
      </p>
      <p>
        Start it with <code>barsmith serve</code> in a terminal. If it is running, your browser may
        have refused to reach this computer: allow local network access in the site's settings.
      </p>
      <button class="primary" onClick={onRetry}>
        Try again
      </button>
    </>
  );
}

function App() {
  const [access, setAccess] = useState<Access | undefined>(() =>
    inFigma ? undefined : { url: location.origin, token: browserToken() },
  );
  useFigma("start", setAccess);
  useEffect(() => {
    if (inFigma) tellFigma({ type: "ready" });
    else
      addEventListener("hashchange", () =>
        setAccess({ url: location.origin, token: browserToken() }),
      );
  }, []);
  const { value, loading, retry } = useReply(() => access && open(access), [access]);
  const session = value instanceof ApiError ? undefined : value;
  useEffect(() => {
    if (session) rememberToken(access!.token);
  }, [session]);

  if (session) {
    return (
      <SessionContext.Provider value={session}>
        <Workspace />
      </SessionContext.Provider>
    );
  }
  return (
    <main class="welcome">
      <h1>Barsmith</h1>
      {!(value instanceof ApiError) || loading ? (
        <p class="hint">Connecting…</p>
      ) : value.code === "unauthenticated" ? (
        <TokenForm
          wasWrong={!!access!.token}
          onToken={(token) => setAccess({ url: access!.url, token })}
        />
      ) : (
        <Unreachable error={value} onRetry={retry} />
      )}
    </main>
  );
}

render(<App />, document.body);
