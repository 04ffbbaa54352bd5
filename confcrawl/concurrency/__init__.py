"""Helpers for asyncio: threads, time limits and taking turns."""
