import { defineConfig } from "vite";

export default defineConfig({
  build: { outDir: "../moodloop/gateway/studio", emptyOutDir: true },
});
