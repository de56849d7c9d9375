import "./message.css";
import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  above?: ComponentChildren;
  children: ComponentChildren;
}

/** A whole screen that says what is going on and what to do. */
export function Message({ title, above, children }: Props) {
  return (
    <main class="message">
      {above}
      <h1>{title}</h1>
      {children}
    </main>
  );
}
