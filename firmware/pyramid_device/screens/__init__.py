"""What the panel shows and what its keys do. Loaded on demand and dropped again."""
