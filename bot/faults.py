"""Problems that the host can put right."""


class HostError(Exception):
    """The message says what is wrong and what to do about it, so the command line prints it alone."""
