import { Code, ConnectError } from "@connectrpc/connect";

const CODES: Record<number, Code> = {
  400: Code.InvalidArgument,
  401: Code.Unauthenticated,
  403: Code.PermissionDenied,
  413: Code.InvalidArgument,
  429: Code.ResourceExhausted,
  502: Code.Unavailable,
  503: Code.Unavailable,
  504: Code.Unavailable,
};

/** Browsers cannot stream to UploadFiles, so a file travels as the body of a plain request. */
export async function postUpload(
  send: typeof fetch,
  baseUrl: string,
  authorization: string,
  body: Blob,
  signal?: AbortSignal,
): Promise<string> {
  const response = await send(`${baseUrl}/uploads`, {
    method: "POST",
    headers: { authorization },
    body,
    signal,
  });
  // A proxy in front of the gateway answers with a page of its own.
  const answer: { sha256?: string; message?: string } = await response.json().catch(() => ({}));
  if (response.ok && answer.sha256) return answer.sha256;
  const message = answer.message ?? `the server answered the upload with HTTP ${response.status}.`;
  throw new ConnectError(message, CODES[response.status] ?? Code.Unknown);
}
