"""The editor's front on the package: requests and replies as lines of JSON."""
