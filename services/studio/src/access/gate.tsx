import type { Caller } from "@moodloop/client";
import { api } from "../api";
import { Studio } from "../shell/studio";
import { Failure } from "../ui/failure";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { useLoad } from "../ui/use-load";
import { Wordmark } from "../ui/wordmark";
import { rejected, token } from "./token";

export function Gate() {
  return token.value && !rejected.value ? <Admission token={token.value} /> : <Entrance />;
}

function Admission({ token }: { token: string }) {
  const caller = useLoad(() => api.tenants.getCaller({}), [token]);
  if (caller.value) return <Studio key={identity(caller.value)} caller={caller.value} />;
  return caller.error ? <Failure error={caller.error} retry={caller.reload} /> : <Loading />;
}

function Entrance() {
  return (
    <Message
      above={<Wordmark />}
      title={token.value ? "This link no longer works" : "The studio opens with a link"}
    >
      <p>For a new one, run this in a terminal, or ask whoever runs moodloop for you.</p>
      <code class="command">moodloop studio</code>
      {token.value && <p>Your session and your likes will be where you left them.</p>}
    </Message>
  );
}

function identity({ tenant, user, role }: Caller): string {
  return JSON.stringify([tenant, user, role]);
}
