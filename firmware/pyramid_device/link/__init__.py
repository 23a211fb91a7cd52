"""The serial link to the host. docs/link.md is the specification."""
