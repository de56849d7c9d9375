import { createMoodloop } from "@moodloop/client";
import { rejectToken, token } from "./access/token";

export const api = createMoodloop({
  baseUrl: location.origin,
  token: () => token.peek(),
  onRejected: rejectToken,
});
