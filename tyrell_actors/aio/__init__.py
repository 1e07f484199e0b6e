"""A world for hosts that run trio or asyncio. Neither is imported until it is running."""
