"""The room: what everyone at the table sees and may do."""
