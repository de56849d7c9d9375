import type { Limit, Session, Steering, Tilt } from "@moodloop/client";
import { api } from "../api";

type Plain<Message> = Omit<Message, "$typeName" | "$unknown">;
export type Rule = Plain<Limit>;
export type Fields = Partial<
  Omit<Plain<Steering>, "limits" | "tilts"> & { limits: Rule[]; tilts: Plain<Tilt>[] }
>;
/** A function gets the steering as it is when its turn comes, so that quick changes to one list add up. */
export type Change = Fields | ((steering: Steering) => Fields);

export function maskOf(fields: object): { paths: string[] } {
  return {
    paths: Object.keys(fields).map((key) => key.replace(/[A-Z]/g, (upper) => `_${upper.toLowerCase()}`)),
  };
}

export async function steerSession(session: Session, change: Change): Promise<Session> {
  const steering = typeof change === "function" ? session.steering && change(session.steering) : change;
  if (!steering) return session;
  return api.preference.steerSession({ session: session.name, steering, updateMask: maskOf(steering) });
}
