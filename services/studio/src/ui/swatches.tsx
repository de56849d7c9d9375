import "./controls.css";

const MOST = 6;

export function Swatches({ colors }: { colors: string[] }) {
  if (colors.length === 0) return null;
  return (
    <span class="swatches">
      {colors.slice(0, MOST).map((color) => (
        <i key={color} style={{ background: color }} />
      ))}
    </span>
  );
}
