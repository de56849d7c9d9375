/** Which session a person has on a catalog. */

import { type Caller, newRequestId, reasonOf } from "@moodloop/client";
import { api } from "../api";
import { recall, remember, storageKey } from "../storage";

export class Sessions {
  private readonly key: string;
  /** Changes only after a success, so that a retry cannot start a second session. */
  private requestId = newRequestId();

  constructor(
    private readonly caller: Caller,
    private readonly catalog: string,
  ) {
    this.key = storageKey(caller.tenant, caller.user, catalog, "session");
  }

  /** Returns this browser's session, else the person's newest, else a new one. */
  async resume(): Promise<string> {
    const session = await this.last();
    return session && !session.finished ? this.keep(session.name) : this.start();
  }

  async start(brief?: string): Promise<string> {
    const { catalog, requestId } = this;
    const { name } = await api.preference.createSession({
      session: { catalog, steering: { brief } },
      requestId,
    });
    this.requestId = newRequestId();
    return this.keep(name);
  }

  async branch(session: string): Promise<string> {
    const { name } = await api.preference.branchSession({ name: session, requestId: this.requestId });
    this.requestId = newRequestId();
    return this.keep(name);
  }

  async delete(name: string): Promise<void> {
    await api.preference.deleteSession({ name });
    if (recall(this.key) === name) remember(this.key, "");
  }

  keep(name: string): string {
    remember(this.key, name);
    return name;
  }

  private async last() {
    const name = recall(this.key);
    if (!name) {
      // An API key would list everyone's sessions.
      if (!this.caller.user) return undefined;
      return (await api.preference.listSessions({ catalog: this.catalog, pageSize: 1 })).sessions[0];
    }
    try {
      return await api.preference.getSession({ name });
    } catch (error) {
      if (reasonOf(error) === "SESSION_NOT_FOUND") return undefined;
      throw error;
    }
  }
}
