export function Wordmark() {
  return (
    <span class="wordmark">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle class="wordmark-loop" cx="11.5" cy="12.5" r="8" />
        <circle class="wordmark-dot" cx="17.2" cy="6.8" r="5" />
      </svg>
      <span>moodloop</span>
    </span>
  );
}
