"""The public pages. Their templates are in web/templates."""
