import "./controls.css";
import type { ComponentChildren } from "preact";
import { Icon } from "./icon";

interface Props {
  title: string;
  /** What is set inside, for when it is closed. */
  state?: string;
  flag?: string;
  children: ComponentChildren;
}

export function Fold({ title, state, flag, children }: Props) {
  return (
    <details class="fold">
      <summary>
        <span>{title}</span>
        {flag && <small class="warning">{flag}</small>}
        <b>{state}</b>
        <Icon name="down" />
      </summary>
      <div class="fold-body">{children}</div>
    </details>
  );
}
