"""The camera's own process: its loop, previews, and answers to the service."""
