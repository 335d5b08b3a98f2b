class UserError(Exception):
    """Something that the coach can mend. The message is one line: the cause and a remedy."""
