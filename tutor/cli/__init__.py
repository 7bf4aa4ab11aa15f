"""Arguments in: one module a command, each imported only when it runs."""
