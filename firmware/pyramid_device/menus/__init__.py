"""The menus that OK opens. They are loaded on demand and dropped again."""
