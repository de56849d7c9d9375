import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import type { Status } from "./gen/google/rpc/status_pb.js";

const ERROR_INFO = "google.rpc.ErrorInfo";
const REASON_FIELD = 1;

/** Returns an error's stable reason, such as "STALE_ROUND", or "" if it is not from moodloop. */
export function reasonOf(error: unknown): string {
  for (const detail of ConnectError.from(error).details) {
    if (!("type" in detail) || detail.type !== ERROR_INFO) continue;
    const reader = new BinaryReader(detail.value);
    while (reader.pos < reader.len) {
      const [field, wireType] = reader.tag();
      if (field === REASON_FIELD) return reader.string();
      reader.skip(wireType);
    }
  }
  return "";
}

/** Returns an error's text for a person to read. */
export function messageOf(error: unknown): string {
  return ConnectError.from(error).rawMessage;
}

/** Whether the same call can succeed later. */
export function isOutage(error: unknown): boolean {
  return [Code.Unavailable, Code.DeadlineExceeded].includes(ConnectError.from(error).code);
}

/** Gives an operation's failure the form that a call's has. */
export function errorFromStatus(status: Status): ConnectError {
  const error = new ConnectError(status.message, status.code);
  error.details = status.details.map(({ typeUrl, value }) => ({ type: typeUrl.replace(/.*\//, ""), value }));
  return error;
}
