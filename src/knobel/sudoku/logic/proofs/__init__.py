"""The chains that the kernel finds: asking for them, their proofs, and their words."""
