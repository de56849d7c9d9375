import "./controls.css";
import type { ComponentChildren } from "preact";

export function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children: ComponentChildren;
}) {
  return (
    <section class="section" aria-label={title}>
      <h3>{title}</h3>
      {children}
      {hint && <p class="aside">{hint}</p>}
    </section>
  );
}
