"""Which condition each phrase states: every candidate is listed, described and scored."""
