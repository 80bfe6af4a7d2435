"""German for the parts of the command line that click words or parses."""
