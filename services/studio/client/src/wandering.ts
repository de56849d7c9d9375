import type { MessageInitShape } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import type { Moodloop } from "./client.js";
import type { WanderRequestSchema, WanderStep } from "./gen/moodloop/v1/paths_pb.js";
import { reconnecting, type StreamOptions } from "./streams.js";

const DEFAULT_SECONDS = 4;
const GRACE_SECONDS = 20;

/** Walks until `signal` is aborted, and after a lost connection goes on from where it was. */
export function wander(
  api: Moodloop,
  request: MessageInitShape<typeof WanderRequestSchema>,
  options: StreamOptions,
): AsyncGenerator<WanderStep> {
  let resumeToken = request.resumeToken ?? "";
  const patienceMs = 1000 * ((request.seconds || DEFAULT_SECONDS) + GRACE_SECONDS);
  return reconnecting(async function* (call) {
    // A network that vanishes, as Wi-Fi does, never says that the connection has ended.
    const silence = new AbortController();
    const watch = () => setTimeout(() => silence.abort(), patienceMs);
    let timer = watch();
    try {
      const signal = AbortSignal.any([options.signal, silence.signal]);
      for await (const step of api.connections.wander({ ...request, resumeToken }, { ...call, signal })) {
        clearTimeout(timer);
        resumeToken = step.resumeToken;
        yield step;
        timer = watch();
      }
    } catch (error) {
      if (!silence.signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
    }
    throw new ConnectError("the walk has stopped coming.", Code.Unavailable);
  }, options);
}
