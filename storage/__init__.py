"""Redis and files, generic over pydantic models."""
