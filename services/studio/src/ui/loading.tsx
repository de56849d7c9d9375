export function Loading() {
  return (
    <main class="message">
      <div class="spinner" role="status" aria-label="Loading" />
    </main>
  );
}
