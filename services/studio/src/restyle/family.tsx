import { Grid } from "../designs/grid";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import type { Job } from "./use-job";

export function Family({ job: { designs, isRunning } }: { job: Job }) {
  if (designs.length > 0)
    return (
      <main class="stage">
        <Grid label="Editions" items={designs.map((design) => ({ design }))} />
      </main>
    );
  if (isRunning) return <Loading />;
  return (
    <Message title="No edition was made">
      <p>Go back to one picture, or make the family again.</p>
    </Message>
  );
}
