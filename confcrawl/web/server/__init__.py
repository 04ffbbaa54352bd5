"""The application, and what every request passes through."""
