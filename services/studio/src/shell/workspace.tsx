import type { ComponentChildren } from "preact";

interface Props {
  toolbar?: ComponentChildren;
  panel?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of a tool: a row of controls, the designs, and perhaps a panel beside them. */
export function Workspace({ toolbar, panel, children }: Props) {
  return (
    <>
      {toolbar && <div class="toolbar">{toolbar}</div>}
      <div class="desk">
        <div class="desk-main">{children}</div>
        {panel}
      </div>
    </>
  );
}
