"""The `wits` command: a thin front on the subject packages, which it imports only as needed."""
