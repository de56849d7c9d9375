const PATHS = {
  heart: "M12 20s-8-4.6-8-10.4A4.4 4.4 0 0 1 12 7a4.4 4.4 0 0 1 8 2.6C20 15.4 12 20 12 20Z",
  enlarge: "M14 5h5v5M19 5l-5.5 5.5M10 19H5v-5M5 19l5.5-5.5",
  close: "M6 6l12 12M18 6 6 18",
  down: "m7 10 5 5 5-5",
  left: "m14.5 6-6 6 6 6",
  right: "m9.5 6 6 6-6 6",
  onward: "M5 12h14m-5.5-5.5L19 12l-5.5 5.5",
  folder: "M3.5 7.5a2 2 0 0 1 2-2h3.7l2.3 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2Z",
  restart: "M5.2 13.5A7 7 0 1 0 6.3 8M5.5 4v4.5H10",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
