"""The serial link to the host. docs/reference/link.md is the specification."""
