"""The catalog service: catalogs, designs, uploads and the ingest of folders."""
